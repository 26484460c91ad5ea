alder:
  normal: {nodes: 64, hours: 24}
  debug: {nodes: 2, hours: 1}
  gpu: {nodes: 8, hours: 12}
birch:
  normal: {nodes: 16, hours: 48}
  long: {nodes: 4, hours: 168}
