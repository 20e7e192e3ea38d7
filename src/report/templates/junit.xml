<?xml version="1.0" encoding="UTF-8"?>
<testsuites name="{{ self::line(results.title) }}">
{%- for student in results.students %}
  <testsuite name="{{ self::line(student.id) }}" tests="{{ student.answers.len() }}" failures="{{ self::count(student.answers, "failure") }}" errors="{{ self::count(student.answers, "error") }}">
  {%- for answer in student.answers %}
    <testcase classname="{{ self::line(student.id) }}" name="{{ self::line(answer.question) }}">
      {%- if let Some(element) = self::element(answer) %}
      <{{ element }} type="{{ answer.status }}" message="{{ self::line(answer.reason) }}"/>
      {%- endif %}
      <system-out>
        {%- if let Some(mark) = answer.mark() %}points: {{ mark }}{% endif %}
        {%- if let Some(length) = answer.length %}; length: {{ length }}{% endif %}
        {%- if let Some(set) = answer.overridden %}; override: {{ self::line(set.reason) }}{% endif %}
        {%- for flag in answer.flags %}; flag: {{ self::line(flag) }}{% endfor -%}
      </system-out>
    </testcase>
  {%- endfor %}
  </testsuite>
{%- endfor %}
</testsuites>
