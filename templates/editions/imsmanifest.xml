{% set is_2004 = version == "2004" %}
<?xml version="1.0" encoding="UTF-8"?>
<manifest identifier="cladewalk-{{ identifier }}" version="1"
{% if is_2004 %}
  xmlns="http://www.imsglobal.org/xsd/imscp_v1p1"
  xmlns:adlcp="http://www.adlnet.org/xsd/adlcp_v1p3"
  xmlns:imsss="http://www.imsglobal.org/xsd/imsss">
{% else %}
  xmlns="http://www.imsproject.org/xsd/imscp_rootv1p1p2"
  xmlns:adlcp="http://www.adlnet.org/xsd/adlcp_rootv1p2">
{% endif %}
  <metadata>
    <schema>ADL SCORM</schema>
    <schemaversion>{{ "2004 3rd Edition" if is_2004 else "1.2" }}</schemaversion>
  </metadata>
  <organizations default="course">
    <organization identifier="course">
      <title>{{ title }}</title>
      <item identifier="exercise" identifierref="files">
        <title>{{ title }}</title>
        {% if is_2004 %}
        {# Or leaving would count as finishing. #}
        <imsss:sequencing><imsss:deliveryControls completionSetByContent="true"/></imsss:sequencing>
        {% endif %}
      </item>
    </organization>
  </organizations>
  <resources>
    <resource identifier="files" type="webcontent" adlcp:{{ "scormType" if is_2004 else "scormtype" }}="sco" href="index.html">
      {% for name in files %}
      <file href="{{ name }}"/>
      {% endfor %}
    </resource>
  </resources>
</manifest>
