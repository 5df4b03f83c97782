<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.10" tiledversion="1.10.2" name="track" tilewidth="16" tileheight="16" tilecount="32" columns="8">
 <image source="track.png" width="128" height="64"/>
 <tile id="0" type="grass"/>
 <tile id="16" type="grass"/>
 <tile id="17" type="grass"/>
 <tile id="18" type="tyres"/>
 <tile id="19" type="tyres"/>
 <tile id="22" type="oil"/>
 <tile id="23" type="oil"/>
 <tile id="24" type="boost">
  <animation>
   <frame tileid="24" duration="90"/>
   <frame tileid="25" duration="90"/>
   <frame tileid="26" duration="90"/>
   <frame tileid="27" duration="90"/>
  </animation>
 </tile>
 <tile id="25" type="boost"/>
 <tile id="26" type="boost"/>
 <tile id="27" type="boost"/>
 <tile id="30" type="oil"/>
 <tile id="31" type="oil"/>
 <wangsets>
  <wangset name="ground" type="corner" tile="-1">
   <wangcolor name="grass" color="#75b958" tile="0" probability="1"/>
   <wangcolor name="road" color="#5d6078" tile="15" probability="1"/>
   <wangtile tileid="0" wangid="0,1,0,1,0,1,0,1"/>
   <wangtile tileid="1" wangid="0,1,0,1,0,1,0,2"/>
   <wangtile tileid="2" wangid="0,2,0,1,0,1,0,1"/>
   <wangtile tileid="3" wangid="0,2,0,1,0,1,0,2"/>
   <wangtile tileid="4" wangid="0,1,0,2,0,1,0,1"/>
   <wangtile tileid="5" wangid="0,1,0,2,0,1,0,2"/>
   <wangtile tileid="6" wangid="0,2,0,2,0,1,0,1"/>
   <wangtile tileid="7" wangid="0,2,0,2,0,1,0,2"/>
   <wangtile tileid="8" wangid="0,1,0,1,0,2,0,1"/>
   <wangtile tileid="9" wangid="0,1,0,1,0,2,0,2"/>
   <wangtile tileid="10" wangid="0,2,0,1,0,2,0,1"/>
   <wangtile tileid="11" wangid="0,2,0,1,0,2,0,2"/>
   <wangtile tileid="12" wangid="0,1,0,2,0,2,0,1"/>
   <wangtile tileid="13" wangid="0,1,0,2,0,2,0,2"/>
   <wangtile tileid="14" wangid="0,2,0,2,0,2,0,1"/>
   <wangtile tileid="15" wangid="0,2,0,2,0,2,0,2"/>
  </wangset>
 </wangsets>
</tileset>
