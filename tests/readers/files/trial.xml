<?xml version="1.0" encoding="UTF-8"?>
<clinical_study>
  <id_info><nct_id>NCT99000001</nct_id></id_info>
  <brief_title>Zorvamycin in Côte Verte</brief_title>
  <brief_summary><textblock>
      Adults aged &gt; 18
      take one dose.
  </textblock></brief_summary>
  <detailed_description><textblock>They are seen for a month.</textblock></detailed_description>
  <overall_status>Recruiting</overall_status>
  <condition>Cholera</condition>
  <intervention><intervention_name>Zorvamycin</intervention_name></intervention>
  <study_first_posted type="Actual">June 28, 2022</study_first_posted>
</clinical_study>
