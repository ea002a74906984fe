<?xml version="1.0" encoding="UTF-8"?>
<coordinator-app xmlns="uri:oozie:coordinator:0.4" name="daily-export" frequency="${coord:days(1)}"
  start="${start}" end="${end}" timezone="UTC">
  <controls>
    <!-- In minutes. An action begins to wait when its day begins. -->
    <timeout>2880</timeout>
  </controls>

  <datasets>
    <dataset name="hours" frequency="${coord:hours(1)}" initial-instance="${start}" timezone="UTC">
      <uri-template>${dataDir}/dt=${YEAR}-${MONTH}-${DAY}/hr=${HOUR}</uri-template>
    </dataset>
  </datasets>

  <input-events>
    <data-in name="day" dataset="hours">
      <start-instance>${coord:current(0)}</start-instance>
      <end-instance>${coord:current(hoursPerDay - 1)}</end-instance>
    </data-in>
  </input-events>

  <action>
    <workflow>
      <app-path>${appPath}</app-path>
      <configuration>
        <property>
          <name>dayDir</name>
          <value>${dataDir}/dt=${coord:formatTime(coord:nominalTime(), 'yyyy-MM-dd')}</value>
        </property>
      </configuration>
    </workflow>
  </action>
</coordinator-app>
