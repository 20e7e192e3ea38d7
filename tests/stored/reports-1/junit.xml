<?xml version="1.0" encoding="UTF-8"?>
<testsuites name="Example">
  <testsuite name="example-a" tests="1" failures="0" errors="0">
    <testcase classname="example-a" name="q">
      <system-out>points: 2; length: 20</system-out>
    </testcase>
  </testsuite>
</testsuites>