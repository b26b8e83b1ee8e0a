from derivhmm.cli.main import main

raise SystemExit(main())
