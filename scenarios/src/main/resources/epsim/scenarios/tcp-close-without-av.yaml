# An endpoint whose first bind fails is closed before it has an AV, and the close asks the AV how many peers there
# are. The fix came before 1.18.0 was released.
format: 1
title: Closing an RDM endpoint that has no AV follows a null pointer
provider: tcp
version: 1.18.0
without-fixes: [tcp-close-without-av]
seeds: 300
setup:
  - domain: dom
  - cq: {name: cq, domain: dom}
  - av: {name: av, domain: dom}
  - endpoint: {name: ep, domain: dom, cq: cq, av: av}
faults:
  - allocation-fails
expect:
  - kind: null-dereference
    stack: [xnet_freeall_conns]
    unless-fixed: tcp-close-without-av
