<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.10" tiledversion="1.10.2" name="sprites" tilewidth="24" tileheight="16" tilecount="8" columns="4">
 <image source="sprites.png" width="96" height="32"/>
 <tile id="7" type="cone"/>
</tileset>
