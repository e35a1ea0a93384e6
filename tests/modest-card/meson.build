# Every lesson again, on a card that understates itself a hundredfold, and on one that reports zeros.
foreach lesson : programs
  if lesson.get('suite', '') != 'lessons'
    continue
  endif
  runs = []
  foreach divisor : ['100', 'inf']
    runs += lesson['runs'][0] + {'name': 'by ' + divisor, 'env': {'UNDERSTATE_BY': divisor}}
  endforeach
  name = lesson['name'] + '-understated'
  source = configure_file(input: 'lesson.cu.in', output: name + '.cu', configuration: {'LESSON': lesson['name']})
  programs += lesson + {'name': name, 'source': source, 'suite': 'modest-card', 'runs': runs}
endforeach
