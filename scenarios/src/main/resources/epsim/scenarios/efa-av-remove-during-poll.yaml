# Since 482d6bae7, fi_av_remove no longer takes srx_lock. A thread that reads the CQ looks up the
# sender of a packet, another removes that address, and the first goes on to use its peer.
# Releases up to 2.3.0 have the same race; 966723faa and 8a244dc5d had closed it.
# The model frees the efa_conn; upstream clears its ep_addr, so expect a null dereference there.
format: 1
title: An address is removed while a packet from it is handled
status: confirmed
provider: efa
version: main
memory: asan
seeds: 1000
peers:
  remote:
    steps:
      - send: {to: ep}
setup:
  - domain: {name: dom, threading: safe}
  - cq: {name: cq, domain: dom}
  - endpoint: {name: ep, domain: dom, cq: cq}
  - insert-address: {av: ep, peer: remote}
  - poll: {cq: cq}
threads:
  remover:
    - sleep: 1s
    - remove-address: {av: ep, peer: remote}
  poller:
    - sleep: 1s
    - poll: {cq: cq}
expect:
  - kind: use-after-free
    stack: [efa_rdm_cq_handle_recv_completion, fi_cq_read]
    unless-fixed: av-remove-excludes-reads
