<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.10" name="large" tilewidth="96" tileheight="96" tilecount="12" columns="4">
 <image source="large.png" width="384" height="288"/>
 <tile id="0">
  <animation>
   <frame tileid="0" duration="150"/>
   <frame tileid="1" duration="150"/>
   <frame tileid="2" duration="150"/>
   <frame tileid="3" duration="150"/>
  </animation>
 </tile>
 <tile id="4">
  <animation>
   <frame tileid="4" duration="150"/>
   <frame tileid="5" duration="150"/>
   <frame tileid="6" duration="150"/>
   <frame tileid="7" duration="150"/>
  </animation>
 </tile>
 <tile id="8">
  <animation>
   <frame tileid="8" duration="260"/>
   <frame tileid="9" duration="260"/>
  </animation>
 </tile>
</tileset>
