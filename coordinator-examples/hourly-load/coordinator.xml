<?xml version="1.0" encoding="UTF-8"?>
<coordinator-app xmlns="uri:oozie:coordinator:0.4" name="hourly-load" frequency="${coord:hours(1)}"
  start="${start}" end="${end}" timezone="UTC">
  <datasets>
    <dataset name="hours" frequency="${coord:hours(1)}" initial-instance="${start}" timezone="UTC">
      <uri-template>${dataDir}/dt=${YEAR}-${MONTH}-${DAY}/hr=${HOUR}</uri-template>
    </dataset>
  </datasets>

  <output-events>
    <data-out name="hour" dataset="hours">
      <instance>${coord:current(0)}</instance>
    </data-out>
  </output-events>

  <action>
    <workflow>
      <app-path>${appPath}</app-path>
      <configuration>
        <property>
          <name>partition</name>
          <value>dt=${coord:formatTime(coord:nominalTime(), 'yyyy-MM-dd')}/hr=${coord:formatTime(coord:nominalTime(), 'HH')}</value>
        </property>
      </configuration>
    </workflow>
  </action>
</coordinator-app>
