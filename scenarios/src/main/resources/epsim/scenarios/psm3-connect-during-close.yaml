# Before 2.2.0, every psm3_ep_close frees the process's one table of local NICs, while a connect on another endpoint may
# be reading it under a different lock. This is read from the code and its fix; no report of it is known.
format: 1
title: One endpoint closes while another connects
provider: psm3
version: 2.1.0
seeds: 1000
setup:
  - open-cq: cq
  - open-endpoint: {name: old, tx-cq: cq, rx-cq: cq}
  - open-endpoint: {name: new, tx-cq: cq, rx-cq: cq}
threads:
  closer:
    - close-endpoint: old
  connector:
    - connect: new
expect:
  - kind: null-dereference
    stack: [psm3_ep_devnids, psm3_ep_connect]
    unless-fixed: b52c1c771
