<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-d20sheet">
    <comment>Sheetapp character</comment>
    <sub-class-of type="application/json"/>
    <icon name="sheetapp"/>
    <glob pattern="*.d20sheet"/>
  </mime-type>
  <mime-type type="application/x-d20party">
    <comment>Sheetapp party</comment>
    <sub-class-of type="application/json"/>
    <icon name="sheetapp"/>
    <glob pattern="*.d20party"/>
  </mime-type>
</mime-info>
