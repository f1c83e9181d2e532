<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.10" name="terrain" tilewidth="56" tileheight="64" tilecount="5" columns="5">
 <image source="terrain.svg" width="280" height="64"/>
 <tile id="0" type="grass"/>
 <tile id="1" type="road"/>
 <tile id="2" type="hill"/>
 <tile id="3" type="forest"/>
 <tile id="4" type="water"/>
</tileset>
