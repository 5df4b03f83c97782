<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.10" name="sprites" tilewidth="32" tileheight="32" tilecount="68" columns="4">
 <image source="sprites.png" width="128" height="544"/>
 <tile id="0">
  <animation>
   <frame tileid="0" duration="120"/>
   <frame tileid="1" duration="120"/>
   <frame tileid="2" duration="120"/>
   <frame tileid="3" duration="120"/>
  </animation>
 </tile>
 <tile id="4">
  <animation>
   <frame tileid="4" duration="120"/>
   <frame tileid="5" duration="120"/>
   <frame tileid="6" duration="120"/>
   <frame tileid="7" duration="120"/>
  </animation>
 </tile>
 <tile id="8">
  <animation>
   <frame tileid="8" duration="120"/>
   <frame tileid="9" duration="120"/>
   <frame tileid="10" duration="120"/>
   <frame tileid="11" duration="120"/>
  </animation>
 </tile>
 <tile id="12">
  <animation>
   <frame tileid="12" duration="120"/>
   <frame tileid="13" duration="120"/>
   <frame tileid="14" duration="120"/>
   <frame tileid="15" duration="120"/>
  </animation>
 </tile>
 <tile id="16">
  <animation>
   <frame tileid="16" duration="120"/>
   <frame tileid="17" duration="120"/>
   <frame tileid="18" duration="120"/>
   <frame tileid="19" duration="120"/>
  </animation>
 </tile>
 <tile id="20">
  <animation>
   <frame tileid="20" duration="120"/>
   <frame tileid="21" duration="120"/>
   <frame tileid="22" duration="120"/>
   <frame tileid="23" duration="120"/>
  </animation>
 </tile>
 <tile id="24">
  <animation>
   <frame tileid="24" duration="120"/>
   <frame tileid="25" duration="120"/>
   <frame tileid="26" duration="120"/>
   <frame tileid="27" duration="120"/>
  </animation>
 </tile>
 <tile id="28">
  <animation>
   <frame tileid="28" duration="120"/>
   <frame tileid="29" duration="120"/>
   <frame tileid="30" duration="120"/>
   <frame tileid="31" duration="120"/>
  </animation>
 </tile>
 <tile id="32">
  <animation>
   <frame tileid="32" duration="120"/>
   <frame tileid="33" duration="120"/>
   <frame tileid="34" duration="120"/>
   <frame tileid="35" duration="120"/>
  </animation>
 </tile>
 <tile id="36">
  <animation>
   <frame tileid="36" duration="120"/>
   <frame tileid="37" duration="120"/>
   <frame tileid="38" duration="120"/>
   <frame tileid="39" duration="120"/>
  </animation>
 </tile>
 <tile id="40">
  <animation>
   <frame tileid="40" duration="120"/>
   <frame tileid="41" duration="120"/>
   <frame tileid="42" duration="120"/>
   <frame tileid="43" duration="120"/>
  </animation>
 </tile>
 <tile id="44">
  <animation>
   <frame tileid="44" duration="120"/>
   <frame tileid="45" duration="120"/>
   <frame tileid="46" duration="120"/>
   <frame tileid="47" duration="120"/>
  </animation>
 </tile>
 <tile id="48">
  <animation>
   <frame tileid="48" duration="120"/>
   <frame tileid="49" duration="120"/>
   <frame tileid="50" duration="120"/>
   <frame tileid="51" duration="120"/>
  </animation>
 </tile>
 <tile id="52">
  <animation>
   <frame tileid="52" duration="250"/>
   <frame tileid="53" duration="250"/>
   <frame tileid="54" duration="250"/>
   <frame tileid="55" duration="250"/>
  </animation>
 </tile>
 <tile id="56">
  <animation>
   <frame tileid="56" duration="120"/>
   <frame tileid="57" duration="120"/>
   <frame tileid="58" duration="120"/>
   <frame tileid="59" duration="120"/>
  </animation>
 </tile>
</tileset>
