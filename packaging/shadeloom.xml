<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-shadeloom-graph+json">
    <comment>Shadeloom graph</comment>
    <sub-class-of type="application/json"/>
    <icon name="shadeloom"/>
    <glob pattern="*.loom.json"/>
  </mime-type>
</mime-info>
