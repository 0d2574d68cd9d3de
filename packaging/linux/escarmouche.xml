<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-escarmouche">
    <comment>Escarmouche fight</comment>
    <comment xml:lang="fr">Combat Escarmouche</comment>
    <sub-class-of type="application/vnd.sqlite3"/>
    <icon name="escarmouche"/>
    <glob pattern="*.escarmouche"/>
  </mime-type>
</mime-info>
