<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.10" name="floor" tilewidth="16" tileheight="16" tilecount="28" columns="4">
 <image source="floor.png" width="64" height="112"/>
</tileset>
