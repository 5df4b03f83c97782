<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.10" tiledversion="1.10.2" name="garden" tilewidth="16" tileheight="16" tilecount="64" columns="8">
 <image source="garden.png" width="128" height="128"/>
 <tile id="0" type="hedge"/>
 <tile id="1" type="hedge"/>
 <tile id="2" type="hedge"/>
 <tile id="3" type="hedge"/>
 <tile id="4" type="hedge"/>
 <tile id="5" type="hedge"/>
 <tile id="6" type="hedge"/>
 <tile id="7" type="hedge"/>
 <tile id="8" type="hedge"/>
 <tile id="9" type="hedge"/>
 <tile id="10" type="hedge"/>
 <tile id="11" type="hedge"/>
 <tile id="12" type="hedge"/>
 <tile id="13" type="hedge"/>
 <tile id="14" type="hedge"/>
 <tile id="15" type="hedge"/>
 <tile id="16" type="water"/>
 <tile id="17" type="water"/>
 <tile id="18" type="water"/>
 <tile id="19" type="water"/>
 <tile id="20" type="water"/>
 <tile id="21" type="water"/>
 <tile id="22" type="water"/>
 <tile id="23" type="water"/>
 <tile id="24" type="water"/>
 <tile id="25" type="water"/>
 <tile id="26" type="water"/>
 <tile id="27" type="water"/>
 <tile id="28" type="water"/>
 <tile id="29" type="water"/>
 <tile id="30" type="water"/>
 <tile id="31" type="water"/>
 <tile id="58">
  <animation>
   <frame tileid="58" duration="400"/>
   <frame tileid="59" duration="400"/>
   <frame tileid="60" duration="400"/>
  </animation>
 </tile>
</tileset>
