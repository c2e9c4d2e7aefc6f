# Open MPI's OFI matching layer (open-mpi/ompi 8efebee745, ompi/mca/mtl/ofi), in a program with one thread.
# The sender's rank travels as remote CQ data, so a short MPI_Send is fi_tinjectdata and a long one fi_tsenddata.
# MPI_Iprobe is a peek, MPI_Improbe a peek that claims, MPI_Mrecv the claim, and MPI_Cancel is fi_cancel.
# MPI_Finalize removes each address, and closes the endpoint, the AV, the CQ and the domain.
# Left out: scalable endpoints, and the one-sided operations, which go through another component.
format: 1
title: Open MPI sends, probes, cancels and finalizes
provider: rxm
seeds: 300
peers:
  rank1:
    steps:
      - send: {to: ep, tag: 1, size: 64, data: true}
      - send: {to: ep, tag: 2, size: 256KiB, data: true}
      - send: {to: ep, tag: 3, size: 64, data: true}
setup:
  - domain: {name: dom, threading: domain}
  - av: {name: av, domain: dom}
  - cq: {name: cq, domain: dom}
  - endpoint: {name: ep, domain: dom, cq: cq, av: av}
  - insert-address: {av: av, peer: rank1}
  - send: {endpoint: ep, to: rank1, tag: 1, inject: true, data: true}
  - send: {endpoint: ep, to: rank1, tag: 2, size: 256KiB, data: true, name: long}
  - peek: {endpoint: ep, from: rank1, tag: 1, name: probe}
  - wait: probe
  - receive: {endpoint: ep, from: rank1, tag: 1, name: first}
  - receive: {endpoint: ep, from: rank1, tag: 2, size: 256KiB, name: second}
  - wait: [long, first, second]
  - peek: {endpoint: ep, from: rank1, tag: 3, then: claim, name: matched}
  - claim: matched
  - wait: matched
  - receive: {endpoint: ep, tag: 9, name: never}
  - cancel: never
  - wait: never
teardown:
  - remove-address: {av: av, peer: rank1}
  - close: ep
  - close: av
  - close: cq
  - close: dom
