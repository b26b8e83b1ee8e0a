"""One small asymmetric network in each kind of file. Rain has three values, so a turned table cannot fit by chance."""

YAML = """\
variables:
  Rain: {values: [none, light, heavy], table: [0.5, 0.3, 0.2]}
  Hose: {values: [on, off], table: [0.1, 0.9]}
  Grass:
    values: [wet, dry]
    given: [Rain, Hose]
    table:
      none on: [0.6, 0.4]
      none off: [0.05, 0.95]
      light on: [0.8, 0.2]
      light off: [0.45, 0.55]
      heavy on: [0.99, 0.01]
      heavy off: [0.9, 0.1]
"""
BIF = """\
network garden {
}
variable Rain {
  type discrete [ 3 ] { none, light, heavy };
}
variable Hose {
  type discrete [ 2 ] { on, off };
}
variable Grass {
  type discrete [ 2 ] { wet, dry };
}
probability ( Rain ) {
  table 0.5, 0.3, 0.2;
}
probability ( Hose ) {
  table 0.1, 0.9;
}
probability ( Grass | Rain, Hose ) {
  (none, on) 0.6, 0.4;
  (light, on) 0.8, 0.2;
  (heavy, on) 0.99, 0.01;
  (none, off) 0.05, 0.95;
  (light, off) 0.45, 0.55;
  (heavy, off) 0.9, 0.1;
}
"""
QUOTED_BIF = """\
// Quoted names, properties, and one flat table.
network "A garden" { property "author = nobody; really"; }
variable "Rain" { type discrete[3] { "none" "light" "heavy" }; property "position = (1, 2)" ; }
variable "Hose" { type discrete[2] { "on" "off" }; }
variable "Grass" { type discrete[2] { "wet" "dry" }; } /* a comment
over two lines */
probability ( "Rain" ) { table 0.5 0.3 0.2 ; }
probability ( "Hose" ) { table 1e-1 9.0E-1 ; }
probability ( "Grass" "Rain" "Hose" ) { table 0.6 0.05 0.8 0.45 0.99 0.9 0.4 0.95 0.2 0.55 0.01 0.1 ; }
"""
XMLBIF = """\
<?xml version="1.0"?>
<BIF VERSION="0.3"><NETWORK><NAME>garden</NAME>
<VARIABLE><NAME>Rain</NAME><OUTCOME>none</OUTCOME><OUTCOME>light</OUTCOME><OUTCOME>heavy</OUTCOME></VARIABLE>
<VARIABLE TYPE="nature"><NAME>Hose</NAME><OUTCOME>on</OUTCOME><OUTCOME>off</OUTCOME></VARIABLE>
<VARIABLE><NAME>Grass</NAME><OUTCOME>wet</OUTCOME><OUTCOME>dry</OUTCOME><PROPERTY>x</PROPERTY></VARIABLE>
<DEFINITION><FOR>Rain</FOR><TABLE>0.5 0.3 0.2</TABLE></DEFINITION>
<DEFINITION><FOR>Hose</FOR><TABLE>0.1 0.9</TABLE></DEFINITION>
<DEFINITION><FOR>Grass</FOR><GIVEN>Rain</GIVEN><GIVEN>Hose</GIVEN>
<TABLE>0.6 0.4 0.05 0.95 0.8 0.2 0.45 0.55 0.99 0.01 0.9 0.1</TABLE></DEFINITION>
</NETWORK></BIF>
"""
FILES = {"garden.yaml": YAML, "garden.bif": BIF, "quoted.bif": QUOTED_BIF, "garden.xmlbif": XMLBIF}
