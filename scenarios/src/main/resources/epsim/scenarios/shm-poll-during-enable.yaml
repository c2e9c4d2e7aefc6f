# Progress goes by the pointer to the region, which enable sets before the function that progress calls last.
format: 1
title: A CQ reader calls through NULL while an endpoint is being enabled
provider: shm
status: unconfirmed
seeds: 400
setup:
  - domain: dom
  - cq: {name: cq, domain: dom}
  - endpoint: {name: ep, domain: dom, cq: cq}
  - endpoint: {name: late, domain: dom, cq: cq, enable: false}
threads:
  opener:
    - enable: late
  poller:
    - poll: {cq: cq}
expect:
  - kind: null-dereference
    stack: [smr_ep_progress]
    unless-fixed: shm-enable-publishes-last
