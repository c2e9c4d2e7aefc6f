# The endpoint has sent its name to the old region, and never looks again.
format: 1
title: No send can be posted to a peer that restarted before it answered
provider: shm
status: confirmed
seeds: 60
peers: [remote]
setup:
  - domain: dom
  - cq: {name: cq, domain: dom}
  - endpoint: {name: ep, domain: dom, cq: cq}
threads:
  sender:
    - send: {endpoint: ep, to: remote}
faults:
  - peer-restarts: remote
expect:
  - kind: hang
    unless-fixed: shm-send-notices-restart
