<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.10" name="props" tilewidth="48" tileheight="32" tilecount="16" columns="4">
 <image source="props.png" width="192" height="128"/>
 <tile id="0">
  <animation>
   <frame tileid="0" duration="110"/>
   <frame tileid="3" duration="110"/>
   <frame tileid="4" duration="110"/>
   <frame tileid="5" duration="110"/>
   <frame tileid="6" duration="110"/>
   <frame tileid="7" duration="110"/>
  </animation>
 </tile>
 <tile id="1">
  <animation>
   <frame tileid="1" duration="110"/>
   <frame tileid="8" duration="110"/>
   <frame tileid="9" duration="110"/>
   <frame tileid="10" duration="110"/>
   <frame tileid="11" duration="110"/>
   <frame tileid="12" duration="110"/>
  </animation>
 </tile>
 <tile id="2">
  <animation>
   <frame tileid="2" duration="70"/>
   <frame tileid="13" duration="70"/>
   <frame tileid="14" duration="70"/>
  </animation>
 </tile>
</tileset>
