# With FI_EFA_TRACK_MR, each operation has a record. A send that succeeds runs on into the label
# for errors, which releases the record, and its completion releases it again.
format: 1
title: With FI_EFA_TRACK_MR, the record of every send is released twice
provider: efa-direct
version: latest
memory: asan
seeds: 20
settings: {track-mr: true}
peers: [remote]
setup:
  - domain: dom
  - cq: {name: cq, domain: dom}
  - endpoint: {name: ep, domain: dom, cq: cq}
  - send: {endpoint: ep, to: remote}
  - wait: ep
expect:
  - kind: double-free
    stack: [efa_direct_ope_release, fi_cq_read]
    unless-fixed: posted-ope-stays
