<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" name="props" tilewidth="48" tileheight="32" tilecount="3" columns="3">
 <image source="props.png" width="144" height="32"/>
</tileset>
