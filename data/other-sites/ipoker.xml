<?xml version="1.0" encoding="utf-8"?>
<session sessioncode="1">
 <general>
  <mode>real</mode>
  <gametype>Holdem NL €0,50/€1</gametype>
  <currency>USD</currency>
  <nickname>Alice &amp; co</nickname>
 </general>
 <game gamecode="801">
  <general>
   <startdate>01.03.2016 09:05:07</startdate>
   <players>
    <player seat="1" name="Alice &amp; co" chips="€100" dealer="0" win="€21,70" bet="€19"/>
    <player seat="3" name="Bob" chips="€40" dealer="0" win="€0" bet="€3"/>
    <player seat="5" name="Carol" chips="€1.000" dealer="1" win="€0" bet="€0"/>
   </players>
  </general>
  <round no="0">
   <action no="1" player="Alice &amp; co" type="1" sum="€0,50"/>
   <action no="2" player="Bob" type="2" sum="€1"/>
  </round>
  <round no="1">
   <cards type="Pocket" player="Alice &amp; co">D10 sA</cards>
   <action no="4" player="Alice &amp; co" type="3" sum="€0,50"/>
   <action no="6" player="Alice &amp; co" type="23" sum="€19"/>
   <cards type="Pocket" player="Bob">X X</cards>
   <action no="5" player="Bob" type="23" sum="€3"/>
   <action no="7" player="Bob" type="0" sum="€0"/>
   <action no="3" player="Carol" type="0" sum="€0"/>
  </round>
 </game>
