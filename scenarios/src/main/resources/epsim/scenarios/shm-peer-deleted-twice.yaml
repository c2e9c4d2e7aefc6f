# An insert that runs out of memory deletes its peer from the map. smr_map_del looked whether the peer was there before
# it took the lock.
format: 1
title: Two failing inserts of one address unmap its region twice
provider: shm
version: 1.20.2
seeds: 200
peers: [remote]
setup:
  - domain: dom
  - cq: {name: cq, domain: dom}
  - av: {name: av, domain: dom}
threads:
  one:
    - allocation-fails
    - insert-address: {av: av, peer: remote}
  other:
    - allocation-fails
    - insert-address: {av: av, peer: remote}
expect:
  - kind: segfault
    stack: [smr_map_del]
    unless-fixed: shm-deletion-locked
