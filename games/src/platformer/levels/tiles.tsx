<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.10" name="tiles" tilewidth="16" tileheight="16" tilecount="7" columns="7">
 <image source="tiles.svg" width="112" height="16"/>
 <tile id="0" type="ground"/>
 <tile id="1" type="brick"/>
 <tile id="2" type="ledge"/>
 <tile id="3" type="water"/>
 <tile id="4" type="spikes"/>
 <tile id="5" type="crate"/>
 <tile id="6" type="door"/>
</tileset>
