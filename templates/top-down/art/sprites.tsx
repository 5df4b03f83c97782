<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.10" tiledversion="1.10.2" name="sprites" tilewidth="16" tileheight="16" tilecount="24" columns="3">
 <image source="sprites.png" width="48" height="128"/>
 <tile id="0">
  <animation>
   <frame tileid="0" duration="110"/>
   <frame tileid="1" duration="110"/>
   <frame tileid="0" duration="110"/>
   <frame tileid="2" duration="110"/>
  </animation>
 </tile>
 <tile id="3">
  <animation>
   <frame tileid="3" duration="110"/>
   <frame tileid="4" duration="110"/>
   <frame tileid="3" duration="110"/>
   <frame tileid="5" duration="110"/>
  </animation>
 </tile>
 <tile id="6">
  <animation>
   <frame tileid="6" duration="110"/>
   <frame tileid="7" duration="110"/>
   <frame tileid="6" duration="110"/>
   <frame tileid="8" duration="110"/>
  </animation>
 </tile>
 <tile id="9">
  <animation>
   <frame tileid="9" duration="110"/>
   <frame tileid="10" duration="110"/>
   <frame tileid="9" duration="110"/>
   <frame tileid="11" duration="110"/>
  </animation>
 </tile>
 <tile id="12">
  <animation>
   <frame tileid="12" duration="110"/>
   <frame tileid="13" duration="110"/>
   <frame tileid="12" duration="110"/>
   <frame tileid="14" duration="110"/>
  </animation>
 </tile>
 <tile id="15">
  <animation>
   <frame tileid="15" duration="110"/>
   <frame tileid="16" duration="110"/>
   <frame tileid="15" duration="110"/>
   <frame tileid="17" duration="110"/>
  </animation>
 </tile>
 <tile id="18" type="coin">
  <animation>
   <frame tileid="18" duration="420"/>
   <frame tileid="19" duration="90"/>
   <frame tileid="20" duration="90"/>
   <frame tileid="19" duration="90"/>
  </animation>
 </tile>
 <tile id="19" type="coin"/>
 <tile id="20" type="coin"/>
 <tile id="21">
  <animation>
   <frame tileid="21" duration="80"/>
   <frame tileid="22" duration="80"/>
   <frame tileid="23" duration="80"/>
  </animation>
 </tile>
</tileset>
