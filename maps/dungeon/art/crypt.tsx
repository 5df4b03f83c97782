<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.10" name="crypt" tilewidth="16" tileheight="16" tilecount="72" columns="8">
 <image source="crypt.png" width="128" height="144"/>
 <tile id="8" type="wall"/>
 <tile id="9" type="wall"/>
 <tile id="10" type="wall"/>
 <tile id="11" type="wall"/>
 <tile id="12" type="wall"/>
 <tile id="13" type="wall"/>
 <tile id="14" type="wall"/>
 <tile id="15" type="wall"/>
 <tile id="16" type="wall"/>
 <tile id="17" type="wall"/>
 <tile id="18" type="wall"/>
 <tile id="19" type="wall"/>
 <tile id="20" type="wall"/>
 <tile id="21" type="wall"/>
 <tile id="22" type="wall"/>
 <tile id="23" type="wall"/>
 <tile id="24" type="wall"/>
 <tile id="25" type="wall"/>
 <tile id="26" type="wall"/>
 <tile id="27" type="wall"/>
 <tile id="28" type="wall">
  <animation>
   <frame tileid="28" duration="120"/>
   <frame tileid="29" duration="120"/>
   <frame tileid="30" duration="120"/>
   <frame tileid="31" duration="120"/>
  </animation>
 </tile>
 <tile id="32" type="pit">
  <animation>
   <frame tileid="32" duration="280"/>
   <frame tileid="33" duration="280"/>
   <frame tileid="34" duration="280"/>
   <frame tileid="35" duration="280"/>
  </animation>
 </tile>
 <tile id="36" type="pit">
  <animation>
   <frame tileid="36" duration="280"/>
   <frame tileid="37" duration="280"/>
   <frame tileid="38" duration="280"/>
   <frame tileid="39" duration="280"/>
  </animation>
 </tile>
 <tile id="40" type="ice"/>
 <tile id="41" type="ice"/>
 <tile id="42" type="ice"/>
 <tile id="43" type="ice"/>
 <tile id="44" type="kerb"/>
</tileset>
