"""A block that uses every feature of a widget."""

CLUSTERS = """alder:
  queues: {normal: {nodes: 16}, gpu: {nodes: 4}}
birch:
  queues: {short: {nodes: 2}, gpu: {nodes: 8}}
"""
JOB = """autosubmit: true
share: true
data: {clusters: clusters.yml}
fields:
  - {name: cluster, type: buttons, options_from: clusters, default: alder}
  - {name: queue, options_from: "clusters[cluster].queues", default: normal}
  - {name: nodes, type: integer, min: 1, default: 1}
  - {name: gpus, type: integer, min: 1, default: 1, required: true, show_if: "queue == 'gpu'"}
  - {name: shell, type: radio, default: bash, options: [bash, {value: zsh, if: "cluster != 'alder'"}]}
checks:
  - if: nodes > clusters[cluster].queues[queue].nodes
    field: nodes
    message: "{{ queue }} allows {{ clusters[cluster].queues[queue].nodes }} nodes."
output:
  - file: job.sh
    language: bash
    template: |
      #!/bin/{{ shell }}
      #SBATCH --partition={{ queue }} --nodes={{ nodes }}{{ " --gpus=" ~ gpus if gpus }}
  - {title: Submit it, language: bash, template: sbatch job.sh}
notes:
  - {if: nodes > 8, level: warning, text: "{{ nodes }} nodes wait *longer*. See [queues](queues.md)."}
examples:
  - {label: One GPU node, args: {queue: gpu}, contains: --gpus=1}
  - {args: {shell: zsh}, invalid: shell}
"""
