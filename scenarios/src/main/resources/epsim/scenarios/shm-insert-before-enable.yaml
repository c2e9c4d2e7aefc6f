# fi_av_insert writes to the region of each bound endpoint, without the list's lock. One that is closing fares no
# better.
format: 1
title: Inserting an address crashes while an endpoint of the AV is not yet enabled
provider: shm
status: confirmed
seeds: 5
peers: [remote]
setup:
  - domain: dom
  - cq: {name: cq, domain: dom}
  - av: {name: av, domain: dom}
  - endpoint: {name: ep, domain: dom, cq: cq, av: av, enable: false}
  - insert-address: {av: av, peer: remote}
expect:
  - kind: null-dereference
    stack: [smr_av_insert]
    unless-fixed: shm-av-skips-unready-endpoints
