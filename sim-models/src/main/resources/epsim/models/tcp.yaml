format: 1
repository: ofiwg/libfabric
latest: 2.6.0
main: af8ddbe92
unmodelled-fixes: 18
releases:
  - {version: 1.6.2, covered: false}
  - {version: 1.7.0, generation: tcpx}
  - {version: 1.7.1, generation: tcpx}
  - {version: 1.7.2, generation: tcpx}
  - {version: 1.8.0, covered: false}
  - {version: 1.8.1, covered: false}
  - {version: 1.9.0, covered: false}
  - {version: 1.9.1, covered: false}
  - {version: 1.10.0, covered: false}
  - {version: 1.10.1, covered: false}
  - {version: 1.11.0, generation: tcpx}
  - {version: 1.11.1, generation: tcpx}
  - {version: 1.11.2, generation: tcpx}
  - {version: 1.12.0, generation: tcpx}
  - {version: 1.12.1, generation: tcpx}
  - {version: 1.13.0, generation: tcpx}
  - {version: 1.13.1, generation: tcpx}
  - {version: 1.13.2, generation: tcpx}
  - {version: 1.14.0, generation: tcpx}
  - {version: 1.14.1, generation: tcpx}
  - {version: 1.15.0, generation: tcpx}
  - {version: 1.15.1, generation: tcpx}
  - {version: 1.15.2, generation: tcpx}
  - {version: 1.16.0, generation: tcpx}
  - {version: 1.16.1, generation: tcpx}
  - {version: 1.17.0, generation: tcpx}
  - {version: 1.17.1, generation: tcpx}
  - {version: 1.18.0, generation: xnet}
  - {version: 1.18.1, generation: xnet}
  - {version: 1.18.2, generation: xnet}
  - {version: 1.18.3, generation: xnet}
  - {version: 1.19.0, generation: xnet}
  - {version: 1.19.1, generation: xnet}
  - {version: 1.20.0, generation: xnet}
  - {version: 1.20.1, generation: xnet}
  - {version: 1.20.2, generation: xnet}
  - {version: 1.21.0, generation: xnet}
  - {version: 1.21.1, generation: xnet}
  - {version: 1.22.0, generation: xnet}
  - {version: 2.0.0, generation: xnet}
  - {version: 2.1.0, generation: xnet}
  - {version: 2.2.0, generation: xnet}
  - {version: 2.3.0, generation: xnet}
  - {version: 2.3.1, generation: xnet}
  - {version: 2.4.0, generation: xnet}
  - {version: 2.5.0, generation: xnet}
  - {version: 2.5.1, generation: xnet}
  - {version: 2.6.0, generation: xnet}
revisions:
  - {commit: af8ddbe92, like: 2.6.0}
fixes:
  - id: tcp-ep-lock-destroyed
    commit: 1fc1befd7
    also: [1bfb00b2e]
    summary: Close takes an endpoint off its CQ's list before it destroys the endpoint's locks
    releases: [1.7.0]
    generation: tcpx
  - id: tcp-close-removes-events
    commit: 79bd2d935
    also: [edd840806]
    summary: Close takes the endpoint's unread events out of its EQ
    releases: [1.7.1, 1.8.0]
    generation: tcpx
  - id: tcp-eq-close-lock
    commit: 6e7b9327b
    summary: The EQ gets a lock that keeps handshakes away from an endpoint that is closing
    releases: [1.8.0]
    generation: tcpx
    kind: change
  - id: tcp-epoll-progress
    commit: c3aa0a881
    summary: A CQ polls its endpoints' sockets, where it used to call each endpoint
    releases: [1.10.0]
    generation: tcpx
    kind: change
  - id: tcp-close-lock-abba
    commit: ccb955a3f
    also: [a85c47b89]
    summary: Only close takes the EQ's close_lock, and it holds no endpoint lock then
    releases: [1.11.1, 1.12.0]
    generation: tcpx
  - id: tcp-cm-state-machine
    commit: 30b93ae02
    also: [7764b0850]
    summary: A lost connection disables the endpoint and cancels its operations
    releases: [1.11.1, 1.12.0]
    needs: [tcp-close-lock-abba]
    generation: tcpx
    kind: change
  - id: util-cq-init-double-free
    commit: 9b4be892e
    summary: A CQ open that runs out of memory frees the completion ring once
    releases: [1.12.0]
  - id: util-mutexes
    commit: 599d5839b
    summary: The util objects' spinlocks become mutexes
    releases: [1.15.0]
    kind: change
  - id: tcp-close-halts-progress
    commit: 2949a500f
    summary: Close takes an endpoint out of reach of progress before it takes it apart
    releases: [1.15.0]
    generation: tcpx
  - id: util-cq-always-progresses
    commit: 1eff3d3e2
    summary: A CQ read drives progress even when entries are waiting
    releases: [1.16.0]
    kind: change
  - id: tcp-enable-lock-left-held
    commit: 1e172f4c0
    summary: Enabling an RDM endpoint releases the progress lock when listen fails
    releases: [1.17.0]
    generation: xnet
  - id: util-close-removes-events
    commit: c9df64659
    summary: The util code takes a closing endpoint's events out of its EQ, as tcpx did for itself
    releases: [1.18.0]
    kind: change
  - id: tcp-saved-msg-lost
    commit: 54cfb85f4
    summary: Messages that wait for a receive outlive the connection that brought them
    releases: [1.18.0]
    generation: xnet
  - id: tcp-read-rsp-double-free
    commit: a74ea0fcd
    summary: An RMA read leaves its queue when its response starts to arrive
    releases: [1.18.0]
    generation: xnet
  - id: tcp-truncation-keeps-connection
    commit: 5d17a0966
    also: [5bafa02c5]
    summary: A message that is too long for its receive no longer ends the connection
    releases: [1.18.1, 1.19.0]
    generation: xnet
    kind: change
  - id: tcp-domain-has-one-type
    commit: 5fe83381d
    summary: A domain refuses an endpoint of another type than it was opened for
    releases: [1.19.0]
    generation: xnet
    kind: change
  - id: util-genlocks
    commit: 96f35fa29
    summary: The lock on a CQ's list of endpoints becomes one that a threading level can switch off
    releases: [1.20.0]
    kind: change
  - id: tcp-subdomains
    commit: 5b08723bf
    summary: Under FI_THREAD_COMPLETION, enabling an RDM endpoint moves it and its CQs to a sub-domain
    releases: [2.0.0]
    generation: xnet
    kind: change
  - id: tcp-subdomain-keyless-regions
    commit: c7956e4cc
    summary: Closing a memory region that has no key drops a reference to each sub-domain
    releases: [2.5.0]
    needs: [tcp-subdomains]
    generation: xnet
    kind: change
  - id: receive-resumes-all
    summary: Posting an untagged receive resumes every stalled connection of the domain, not only the first
    releases: []
    generation: xnet
    ours: true
  - id: receive-searches-own-messages
    summary: A tagged receive from any source searches only the messages that were saved for its endpoint
    releases: []
    generation: xnet
    ours: true
  - id: busy-close-changes-nothing
    summary: Closing a domain, CQ or EQ that is in use returns -FI_EBUSY before it touches anything
    releases: []
    ours: true
  - id: subdomains-skip-keyless-regions
    summary: A memory region without a key is neither registered with the sub-domains nor released from them
    releases: []
    needs: [tcp-subdomains]
    generation: xnet
    ours: true
  - id: subdomains-refuse-busy-close
    summary: Closing a domain or AV returns -FI_EBUSY while it, or its part in a sub-domain, is in use
    releases: []
    needs: [subdomains-skip-keyless-regions]
    generation: xnet
    ours: true
