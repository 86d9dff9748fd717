<?xml version="1.0" encoding="UTF-8"?>
<testsuites name="everyboard" tests="1" skipped="0" failures="1" errors="0">
    <testsuite name="everyboard verify" tests="1" skipped="0" errors="0" failures="1">
        <testcase name="sed &apos;s/.*/valid/&apos;" classname="lines">
            <failure message="wrong on 52 of 81 boards" type="wrong">sed &apos;s/.*/valid/&apos;: wrong on 52 of 81 boards
Problem lines: 2x2, k=2, X starts.

The smallest board that it gets wrong:

    ../.O

  board     ../.O
  expected  invalid
  answered  valid
  reason    O has more stones than taking turns allows (too-many-o)

All mistakes:
  31  false-accept  says &quot;valid&quot; where too-many-o
  15  false-accept  says &quot;valid&quot; where too-many-x
   6  false-accept  says &quot;valid&quot; where both-won

On every board it behaves exactly as:
  the stone counts are not compared (count-bounds/none)
    Look at the comparison of the two stone counts.
  only the stone counts are checked (missing-check/counts-only)
    Look at what is checked once a line is found.
</failure>
        </testcase>
    </testsuite>
</testsuites>
