# From 2.0.0, fi_av_insert walks the AV's endpoints without the list's lock and looks into the receive context of each.
# Close frees that context, keeps the pointer, and leaves the AV last. Seen on 2.6.0.
format: 1
title: Inserting an address reaches into an endpoint that another thread is closing
provider: rxm
status: confirmed
memory: asan
seeds: 200
peers: [remote]
setup:
  - domain: {name: dom, threading: safe}
  - cq: {name: cq, domain: dom}
  - av: {name: av, domain: dom}
  - endpoint: {name: ep, domain: dom, cq: cq, av: av}
threads:
  closer:
    - close: ep
  resolver:
    - insert-address: {av: av, peer: remote}
expect:
  - kind: use-after-free
    stack: [rxm_av_insert]
    unless-fixed: insert-locks-endpoints
