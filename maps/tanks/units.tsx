<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.10" name="units" tilewidth="32" tileheight="32" tilecount="12" columns="4">
 <image source="units.png" width="128" height="96"/>
 <tile id="2">
  <animation>
   <frame tileid="2" duration="50"/>
   <frame tileid="9" duration="50"/>
   <frame tileid="10" duration="50"/>
  </animation>
 </tile>
 <tile id="3">
  <animation>
   <frame tileid="3" duration="45"/>
   <frame tileid="5" duration="45"/>
   <frame tileid="6" duration="45"/>
   <frame tileid="0" duration="45"/>
  </animation>
 </tile>
 <tile id="4">
  <animation>
   <frame tileid="4" duration="45"/>
   <frame tileid="7" duration="45"/>
   <frame tileid="8" duration="45"/>
   <frame tileid="1" duration="45"/>
  </animation>
 </tile>
</tileset>
