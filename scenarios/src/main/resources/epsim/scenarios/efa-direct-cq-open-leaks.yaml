# The CQ's buffer for error texts is allocated before its completion channel, and is not freed if
# the channel cannot be made.
format: 1
title: A CQ whose channel cannot be made leaks its buffer for error texts
provider: efa-direct
version: 2.5.0
memory: asan
seeds: 200
setup:
  - domain: dom
  - cq: {name: cq, domain: dom, wait-object: true}
faults:
  - allocation-fails
expect:
  - kind: leak
    stack: [efa_cq_open]
    unless-fixed: failed-cq-open-frees-err-buf
