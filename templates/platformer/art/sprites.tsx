<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.10" tiledversion="1.10.2" name="sprites" tilewidth="16" tileheight="16" tilecount="18" columns="6">
 <image source="sprites.png" width="96" height="48"/>
 <tile id="0">
  <animation>
   <frame tileid="0" duration="600"/>
   <frame tileid="1" duration="300"/>
  </animation>
 </tile>
 <tile id="2">
  <animation>
   <frame tileid="2" duration="90"/>
   <frame tileid="3" duration="90"/>
   <frame tileid="4" duration="90"/>
  </animation>
 </tile>
 <tile id="6">
  <animation>
   <frame tileid="6" duration="600"/>
   <frame tileid="7" duration="300"/>
  </animation>
 </tile>
 <tile id="8">
  <animation>
   <frame tileid="8" duration="90"/>
   <frame tileid="9" duration="90"/>
   <frame tileid="10" duration="90"/>
  </animation>
 </tile>
 <tile id="12" type="gem">
  <animation>
   <frame tileid="12" duration="400"/>
   <frame tileid="13" duration="200"/>
   <frame tileid="14" duration="150"/>
   <frame tileid="13" duration="200"/>
  </animation>
 </tile>
 <tile id="13" type="gem"/>
 <tile id="14" type="gem"/>
</tileset>
