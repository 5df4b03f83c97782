<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.10" name="tiles" tilewidth="16" tileheight="16" tilecount="192" columns="16">
 <image source="tiles.png" width="256" height="192"/>
 <tile id="0" type="ground"/>
 <tile id="1" type="ground"/>
 <tile id="2" type="ground"/>
 <tile id="3" type="ground">
  <objectgroup draworder="index">
   <object id="1" x="0" y="16">
    <polygon points="0,0 16,-16 16,0"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="4" type="ground"/>
 <tile id="5" type="ground"/>
 <tile id="6" type="ground"/>
 <tile id="7" type="ground"/>
 <tile id="8" type="ground"/>
 <tile id="9" type="ledge">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0" width="16" height="5"/>
  </objectgroup>
 </tile>
 <tile id="10" type="ledge">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0" width="16" height="5"/>
  </objectgroup>
 </tile>
 <tile id="11" type="spring">
  <animation>
   <frame tileid="11" duration="700"/>
   <frame tileid="166" duration="80"/>
   <frame tileid="167" duration="120"/>
   <frame tileid="166" duration="80"/>
  </animation>
 </tile>
 <tile id="15">
  <animation>
   <frame tileid="15" duration="260"/>
   <frame tileid="163" duration="120"/>
   <frame tileid="164" duration="200"/>
   <frame tileid="165" duration="140"/>
  </animation>
 </tile>
 <tile id="22">
  <animation>
   <frame tileid="22" duration="400"/>
   <frame tileid="45" duration="400"/>
   <frame tileid="22" duration="400"/>
   <frame tileid="160" duration="400"/>
  </animation>
 </tile>
 <tile id="23">
  <animation>
   <frame tileid="23" duration="400"/>
   <frame tileid="161" duration="400"/>
   <frame tileid="23" duration="400"/>
   <frame tileid="162" duration="400"/>
  </animation>
 </tile>
 <tile id="24">
  <animation>
   <frame tileid="24" duration="380"/>
   <frame tileid="16" duration="380"/>
   <frame tileid="24" duration="380"/>
   <frame tileid="17" duration="380"/>
  </animation>
 </tile>
 <tile id="25">
  <animation>
   <frame tileid="25" duration="460"/>
   <frame tileid="18" duration="460"/>
   <frame tileid="25" duration="460"/>
   <frame tileid="19" duration="460"/>
  </animation>
 </tile>
 <tile id="28">
  <animation>
   <frame tileid="28" duration="520"/>
   <frame tileid="30" duration="520"/>
   <frame tileid="28" duration="520"/>
   <frame tileid="31" duration="520"/>
  </animation>
 </tile>
 <tile id="168">
  <animation>
   <frame tileid="168" duration="130"/>
   <frame tileid="169" duration="130"/>
   <frame tileid="170" duration="130"/>
   <frame tileid="171" duration="130"/>
   <frame tileid="172" duration="130"/>
   <frame tileid="173" duration="130"/>
   <frame tileid="174" duration="130"/>
   <frame tileid="175" duration="130"/>
   <frame tileid="176" duration="130"/>
   <frame tileid="177" duration="130"/>
  </animation>
 </tile>
 <tile id="178">
  <animation>
   <frame tileid="178" duration="220"/>
   <frame tileid="179" duration="130"/>
   <frame tileid="180" duration="200"/>
   <frame tileid="179" duration="130"/>
  </animation>
 </tile>
</tileset>
