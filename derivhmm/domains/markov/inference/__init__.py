"""The working that several questions share."""
