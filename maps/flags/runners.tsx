<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.10" name="runners" tilewidth="24" tileheight="24" tilecount="32" columns="8">
 <image source="runners.png" width="192" height="96"/>
 <tile id="0">
  <animation>
   <frame tileid="0" duration="500"/>
   <frame tileid="8" duration="400"/>
   <frame tileid="0" duration="200"/>
   <frame tileid="9" duration="110"/>
   <frame tileid="0" duration="200"/>
   <frame tileid="8" duration="400"/>
  </animation>
 </tile>
 <tile id="1">
  <animation>
   <frame tileid="1" duration="500"/>
   <frame tileid="10" duration="400"/>
   <frame tileid="1" duration="200"/>
   <frame tileid="11" duration="110"/>
   <frame tileid="1" duration="200"/>
   <frame tileid="10" duration="400"/>
  </animation>
 </tile>
 <tile id="2">
  <animation>
   <frame tileid="2" duration="65"/>
   <frame tileid="12" duration="65"/>
   <frame tileid="13" duration="65"/>
   <frame tileid="14" duration="65"/>
   <frame tileid="15" duration="65"/>
   <frame tileid="16" duration="65"/>
  </animation>
 </tile>
 <tile id="3">
  <animation>
   <frame tileid="3" duration="65"/>
   <frame tileid="17" duration="65"/>
   <frame tileid="18" duration="65"/>
   <frame tileid="19" duration="65"/>
   <frame tileid="20" duration="65"/>
   <frame tileid="21" duration="65"/>
  </animation>
 </tile>
 <tile id="4">
  <animation>
   <frame tileid="4" duration="110"/>
   <frame tileid="22" duration="110"/>
  </animation>
 </tile>
 <tile id="5">
  <animation>
   <frame tileid="5" duration="110"/>
   <frame tileid="23" duration="110"/>
  </animation>
 </tile>
 <tile id="6">
  <animation>
   <frame tileid="6" duration="50"/>
   <frame tileid="24" duration="50"/>
   <frame tileid="25" duration="50"/>
   <frame tileid="26" duration="50"/>
  </animation>
 </tile>
 <tile id="7">
  <animation>
   <frame tileid="7" duration="50"/>
   <frame tileid="27" duration="50"/>
   <frame tileid="28" duration="50"/>
   <frame tileid="29" duration="50"/>
  </animation>
 </tile>
</tileset>
