<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.10" name="terrain" tilewidth="16" tileheight="16" tilecount="272" columns="16">
 <image source="terrain.png" width="256" height="272"/>
 <tile id="24" type="river">
  <animation>
   <frame tileid="24" duration="150"/>
   <frame tileid="60" duration="150"/>
   <frame tileid="61" duration="150"/>
   <frame tileid="62" duration="150"/>
   <frame tileid="63" duration="150"/>
   <frame tileid="64" duration="150"/>
   <frame tileid="65" duration="150"/>
   <frame tileid="66" duration="150"/>
  </animation>
 </tile>
 <tile id="25" type="river">
  <animation>
   <frame tileid="25" duration="150"/>
   <frame tileid="67" duration="150"/>
   <frame tileid="68" duration="150"/>
   <frame tileid="69" duration="150"/>
   <frame tileid="70" duration="150"/>
   <frame tileid="71" duration="150"/>
   <frame tileid="72" duration="150"/>
   <frame tileid="73" duration="150"/>
  </animation>
 </tile>
 <tile id="26" type="river">
  <animation>
   <frame tileid="26" duration="150"/>
   <frame tileid="74" duration="150"/>
   <frame tileid="75" duration="150"/>
   <frame tileid="76" duration="150"/>
   <frame tileid="77" duration="150"/>
   <frame tileid="78" duration="150"/>
   <frame tileid="79" duration="150"/>
   <frame tileid="80" duration="150"/>
  </animation>
 </tile>
 <tile id="27" type="river">
  <animation>
   <frame tileid="27" duration="150"/>
   <frame tileid="81" duration="150"/>
   <frame tileid="82" duration="150"/>
   <frame tileid="83" duration="150"/>
   <frame tileid="84" duration="150"/>
   <frame tileid="85" duration="150"/>
   <frame tileid="86" duration="150"/>
   <frame tileid="87" duration="150"/>
  </animation>
 </tile>
 <tile id="28" type="river">
  <animation>
   <frame tileid="28" duration="150"/>
   <frame tileid="88" duration="150"/>
   <frame tileid="89" duration="150"/>
   <frame tileid="90" duration="150"/>
   <frame tileid="91" duration="150"/>
   <frame tileid="92" duration="150"/>
   <frame tileid="93" duration="150"/>
   <frame tileid="94" duration="150"/>
  </animation>
 </tile>
 <tile id="29" type="river">
  <animation>
   <frame tileid="29" duration="150"/>
   <frame tileid="95" duration="150"/>
   <frame tileid="96" duration="150"/>
   <frame tileid="97" duration="150"/>
   <frame tileid="98" duration="150"/>
   <frame tileid="99" duration="150"/>
   <frame tileid="100" duration="150"/>
   <frame tileid="101" duration="150"/>
  </animation>
 </tile>
 <tile id="30" type="river">
  <animation>
   <frame tileid="30" duration="150"/>
   <frame tileid="102" duration="150"/>
   <frame tileid="103" duration="150"/>
   <frame tileid="104" duration="150"/>
   <frame tileid="105" duration="150"/>
   <frame tileid="106" duration="150"/>
   <frame tileid="107" duration="150"/>
   <frame tileid="108" duration="150"/>
  </animation>
 </tile>
 <tile id="31" type="river">
  <animation>
   <frame tileid="31" duration="150"/>
   <frame tileid="109" duration="150"/>
   <frame tileid="110" duration="150"/>
   <frame tileid="111" duration="150"/>
   <frame tileid="112" duration="150"/>
   <frame tileid="113" duration="150"/>
   <frame tileid="114" duration="150"/>
   <frame tileid="115" duration="150"/>
  </animation>
 </tile>
 <tile id="32" type="river">
  <animation>
   <frame tileid="32" duration="150"/>
   <frame tileid="116" duration="150"/>
   <frame tileid="117" duration="150"/>
   <frame tileid="118" duration="150"/>
   <frame tileid="119" duration="150"/>
   <frame tileid="120" duration="150"/>
   <frame tileid="121" duration="150"/>
   <frame tileid="122" duration="150"/>
  </animation>
 </tile>
 <tile id="33" type="river">
  <animation>
   <frame tileid="33" duration="150"/>
   <frame tileid="123" duration="150"/>
   <frame tileid="124" duration="150"/>
   <frame tileid="125" duration="150"/>
   <frame tileid="126" duration="150"/>
   <frame tileid="127" duration="150"/>
   <frame tileid="128" duration="150"/>
   <frame tileid="129" duration="150"/>
  </animation>
 </tile>
 <tile id="34" type="grass">
  <animation>
   <frame tileid="34" duration="420"/>
   <frame tileid="156" duration="420"/>
   <frame tileid="157" duration="420"/>
   <frame tileid="158" duration="420"/>
  </animation>
 </tile>
 <tile id="35" type="grass">
  <animation>
   <frame tileid="35" duration="420"/>
   <frame tileid="159" duration="420"/>
   <frame tileid="160" duration="420"/>
   <frame tileid="161" duration="420"/>
  </animation>
 </tile>
 <tile id="36" type="grass">
  <animation>
   <frame tileid="36" duration="420"/>
   <frame tileid="162" duration="420"/>
   <frame tileid="163" duration="420"/>
   <frame tileid="164" duration="420"/>
  </animation>
 </tile>
 <tile id="37" type="grass">
  <animation>
   <frame tileid="37" duration="420"/>
   <frame tileid="165" duration="420"/>
   <frame tileid="166" duration="420"/>
   <frame tileid="167" duration="420"/>
  </animation>
 </tile>
 <tile id="38" type="grass">
  <animation>
   <frame tileid="38" duration="420"/>
   <frame tileid="168" duration="420"/>
   <frame tileid="169" duration="420"/>
   <frame tileid="170" duration="420"/>
  </animation>
 </tile>
 <tile id="39" type="grass">
  <animation>
   <frame tileid="39" duration="420"/>
   <frame tileid="171" duration="420"/>
   <frame tileid="172" duration="420"/>
   <frame tileid="171" duration="420"/>
  </animation>
 </tile>
 <tile id="40" type="grass">
  <animation>
   <frame tileid="40" duration="420"/>
   <frame tileid="173" duration="420"/>
   <frame tileid="174" duration="420"/>
   <frame tileid="175" duration="420"/>
  </animation>
 </tile>
 <tile id="41" type="grass">
  <animation>
   <frame tileid="41" duration="420"/>
   <frame tileid="176" duration="420"/>
   <frame tileid="177" duration="420"/>
   <frame tileid="178" duration="420"/>
  </animation>
 </tile>
 <tile id="42" type="grass">
  <animation>
   <frame tileid="42" duration="420"/>
   <frame tileid="179" duration="420"/>
   <frame tileid="180" duration="420"/>
   <frame tileid="179" duration="420"/>
  </animation>
 </tile>
 <tile id="43" type="grass">
  <animation>
   <frame tileid="43" duration="420"/>
   <frame tileid="181" duration="420"/>
   <frame tileid="182" duration="420"/>
   <frame tileid="183" duration="420"/>
  </animation>
 </tile>
 <tile id="44" type="wall"/>
 <tile id="45" type="wall"/>
 <tile id="46" type="wall"/>
 <tile id="47" type="wall"/>
 <tile id="48" type="steel"/>
 <tile id="49" type="steel"/>
 <tile id="50" type="steel"/>
 <tile id="51" type="steel"/>
 <tile id="52" type="red_king">
  <animation>
   <frame tileid="52" duration="2200"/>
   <frame tileid="130" duration="70"/>
   <frame tileid="131" duration="70"/>
   <frame tileid="52" duration="70"/>
   <frame tileid="52" duration="70"/>
   <frame tileid="52" duration="70"/>
  </animation>
 </tile>
 <tile id="53" type="red_king">
  <animation>
   <frame tileid="53" duration="2200"/>
   <frame tileid="132" duration="70"/>
   <frame tileid="133" duration="70"/>
   <frame tileid="134" duration="70"/>
   <frame tileid="135" duration="70"/>
   <frame tileid="53" duration="70"/>
  </animation>
 </tile>
 <tile id="54" type="red_king">
  <animation>
   <frame tileid="54" duration="2200"/>
   <frame tileid="136" duration="70"/>
   <frame tileid="137" duration="70"/>
   <frame tileid="138" duration="70"/>
   <frame tileid="139" duration="70"/>
   <frame tileid="54" duration="70"/>
  </animation>
 </tile>
 <tile id="55" type="red_king">
  <animation>
   <frame tileid="55" duration="2200"/>
   <frame tileid="55" duration="70"/>
   <frame tileid="55" duration="70"/>
   <frame tileid="140" duration="70"/>
   <frame tileid="141" duration="70"/>
   <frame tileid="142" duration="70"/>
  </animation>
 </tile>
 <tile id="56" type="blue_king">
  <animation>
   <frame tileid="56" duration="2200"/>
   <frame tileid="143" duration="70"/>
   <frame tileid="144" duration="70"/>
   <frame tileid="56" duration="70"/>
   <frame tileid="56" duration="70"/>
   <frame tileid="56" duration="70"/>
  </animation>
 </tile>
 <tile id="57" type="blue_king">
  <animation>
   <frame tileid="57" duration="2200"/>
   <frame tileid="145" duration="70"/>
   <frame tileid="146" duration="70"/>
   <frame tileid="147" duration="70"/>
   <frame tileid="148" duration="70"/>
   <frame tileid="57" duration="70"/>
  </animation>
 </tile>
 <tile id="58" type="blue_king">
  <animation>
   <frame tileid="58" duration="2200"/>
   <frame tileid="149" duration="70"/>
   <frame tileid="150" duration="70"/>
   <frame tileid="151" duration="70"/>
   <frame tileid="152" duration="70"/>
   <frame tileid="58" duration="70"/>
  </animation>
 </tile>
 <tile id="59" type="blue_king">
  <animation>
   <frame tileid="59" duration="2200"/>
   <frame tileid="59" duration="70"/>
   <frame tileid="59" duration="70"/>
   <frame tileid="153" duration="70"/>
   <frame tileid="154" duration="70"/>
   <frame tileid="155" duration="70"/>
  </animation>
 </tile>
 <tile id="184" type="grass">
  <animation>
   <frame tileid="184" duration="420"/>
   <frame tileid="185" duration="420"/>
   <frame tileid="186" duration="420"/>
   <frame tileid="185" duration="420"/>
  </animation>
 </tile>
 <tile id="187" type="grass">
  <animation>
   <frame tileid="187" duration="420"/>
   <frame tileid="188" duration="420"/>
   <frame tileid="189" duration="420"/>
   <frame tileid="190" duration="420"/>
  </animation>
 </tile>
 <tile id="191" type="grass">
  <animation>
   <frame tileid="191" duration="420"/>
   <frame tileid="192" duration="420"/>
   <frame tileid="193" duration="420"/>
   <frame tileid="194" duration="420"/>
  </animation>
 </tile>
 <tile id="195" type="grass">
  <animation>
   <frame tileid="195" duration="420"/>
   <frame tileid="196" duration="420"/>
   <frame tileid="197" duration="420"/>
   <frame tileid="198" duration="420"/>
  </animation>
 </tile>
 <tile id="199" type="grass">
  <animation>
   <frame tileid="199" duration="420"/>
   <frame tileid="200" duration="420"/>
   <frame tileid="201" duration="420"/>
   <frame tileid="202" duration="420"/>
  </animation>
 </tile>
 <tile id="203" type="grass">
  <animation>
   <frame tileid="203" duration="420"/>
   <frame tileid="204" duration="420"/>
   <frame tileid="205" duration="420"/>
   <frame tileid="204" duration="420"/>
  </animation>
 </tile>
</tileset>
