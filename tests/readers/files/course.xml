<?xml version="1.0" encoding="utf-8"?>
<course>
  <title>Gifts and favours</title>
  <slide>
    <narration>Never pay an <b>official</b> to speed up a permit.</narration>
  </slide>
  <slide>
    <narration>&lt;p&gt;Report a gift from a café owner.&lt;/p&gt;</narration>
  </slide>
</course>
