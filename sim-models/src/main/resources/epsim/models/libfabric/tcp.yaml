# tcp's part of libfabric.yaml.
providers:
  - name: tcp
    components: [tcp, core, util]
    covers:
      - {from: 1.7.0, to: 1.7.2, generation: tcpx}
      - {from: 1.11.0, to: 1.17.1, generation: tcpx}
      - {from: 1.18.0, generation: xnet}
    main: af8ddbe92
    revisions:
      - {commit: af8ddbe92, like: 2.6.0}

fixes:
  # Upstream's commits, oldest first.
  - id: tcp-close-removes-events
    component: tcp
    commit: 79bd2d935
    also: [edd840806]
    summary: Close takes the endpoint's unread events out of its EQ
    avoid: Read the EQ until it is empty before you close an endpoint.
    releases: [1.7.1, 1.8.0]
    generation: tcpx
  - id: tcp-eq-close-lock
    component: tcp
    commit: 6e7b9327b
    summary: The EQ gets a lock that keeps handshakes away from an endpoint that is closing
    releases: [1.8.0]
    generation: tcpx
    kind: change
  - id: tcp-epoll-progress
    component: tcp
    commit: c3aa0a881
    summary: A CQ polls its endpoints' sockets, where it used to call each endpoint
    releases: [1.10.0]
    generation: tcpx
    kind: change
  - id: tcp-close-lock-abba
    component: tcp
    commit: ccb955a3f
    also: [a85c47b89]
    summary: Only close takes the EQ's close_lock, and it holds no endpoint lock then
    avoid: Shut an endpoint down only once, or let no other thread read the EQ meanwhile.
    releases: [1.11.1, 1.12.0]
    generation: tcpx
  - id: tcp-cm-state-machine
    component: tcp
    commit: 30b93ae02
    also: [7764b0850]
    summary: A lost connection disables the endpoint and cancels its operations
    releases: [1.11.1, 1.12.0]
    needs: [tcp-close-lock-abba]
    generation: tcpx
    kind: change
  - id: tcp-disable-cancels-all
    component: tcp
    commit: 7d8063910
    summary: The end of a connection cancels all its operations, where only a close did
    avoid: Read the EQ while you wait for operations, and close the endpoint on FI_SHUTDOWN.
    releases: [1.12.0]
    needs: [tcp-cm-state-machine]
    generation: tcpx
  - id: tcp-send-error-keeps-reading
    component: tcp
    commit: 2ed9003d7
    summary: A send that fails leaves the connection up, so that what has arrived can still be read
    avoid: Send nothing to a peer that may have exited until you have received its last message.
    releases: [1.12.0]
    needs: [tcp-cm-state-machine]
    generation: tcpx
  - id: tcp-connect-needs-cq
    component: tcp
    commit: 3fb7157b2
    summary: The handshake of an endpoint that has no CQ at all ends with FI_ENOCQ
    releases: [1.12.0]
    generation: tcpx
    kind: change
  - id: tcp-inject-128
    component: tcp
    commit: a4c9f874e
    summary: An inject may have 128 bytes, where it had 64
    releases: [1.13.0]
    generation: tcpx
    kind: change
  - id: tcp-handshake-disables-locked
    component: tcp
    commit: 98c3dffc4
    summary: A failed handshake takes the endpoint's lock before it cancels the endpoint's operations
    avoid: Until the handshake has ended, use the endpoint only from the thread that reads its EQ.
    releases: [1.13.0]
    needs: [tcp-cm-state-machine]
    generation: tcpx
  - id: tcp-no-entry-ends-connection
    component: tcp
    commit: 67c4850ba
    also: [5ab49fdaf]
    summary: A connection ends if there is no entry to answer its peer with, where the answer waited for the next input
    avoid: Open the CQ with room for every operation that can be outstanding.
    releases: [1.13.0]
    generation: tcpx
  - id: tcp-internal-transfers
    component: tcp
    commit: c426e5f75
    summary: Acknowledgements, and peers' reads and plain writes, get no error entry when they fail
    releases: [1.13.0]
    generation: tcpx
    kind: change
  - id: tcp-current-send
    component: tcp
    commit: 08f824992
    summary: The current send gets a struct of its own, and a send wakes the CQ's readers when it has finished, not when it has to wait
    releases: [1.13.0]
    generation: tcpx
    kind: change
  - id: tcp-unmatched-header-retried
    component: tcp
    commit: 3d28ae695
    also: [cbb8057f2]
    summary: Each progress looks again for a receive for a message whose header has been read
    avoid: Post the receive before an empty message comes.
    releases: [1.13.0]
    needs: [tcp-epoll-progress]
    generation: tcpx
  - id: tcp-sends-on-poll-events
    component: tcp
    commit: b0ea5cb51
    summary: Progress writes to a socket only when it has room, where it tried every endpoint's
    releases: [1.13.0]
    generation: tcpx
    kind: change
  - id: tcp-full-cq-allocates
    component: tcp
    commit: d68235232
    summary: A full CQ no longer refuses entries for new transfers
    avoid: Open the CQ with room for every operation that can be outstanding.
    releases: [1.13.0]
    generation: tcpx
  - id: tcp-cm-ctx-leak
    component: tcp
    commit: 3e193ff3d
    also: [37ce929af]
    summary: Close frees the context of a handshake that has not finished
    avoid: Wait for the handshake to end before you close the endpoint.
    releases: [1.13.2, 1.14.0]
    generation: tcpx
  - id: tcp-accept-frees-request
    component: tcp
    commit: 68bb32b3a
    summary: A connection request is freed by fi_accept, and no longer by fi_endpoint
    releases: [1.13.2, 1.14.0]
    generation: tcpx
    kind: change
  - id: tcp-read-fails-once
    component: tcp
    commit: a9561a651
    summary: An RMA read that fails before its request has gone gets one error entry, not a second one without a context
    releases: [1.13.2, 1.14.0]
    generation: tcpx
    kind: change
  - id: tcp-counters
    component: tcp
    commit: a317d185f
    summary: The provider has counters
    releases: [1.15.0]
    generation: tcpx
    kind: change
  - id: tcp-inject-fails-silently
    component: tcp
    commit: fd80d7935
    summary: An injected send that fails gets no error entry
    avoid: Ignore an error entry that has no context. Under rxm there is no way round it.
    releases: [1.14.1, 1.15.0]
    generation: tcpx
  - id: tcp-send-wakes-both-cqs
    component: tcp
    commit: a9ee970d1
    summary: A send that has to wait wakes the readers of both of its endpoint's CQs
    avoid: Poll with fi_cq_read, or give fi_cq_sread a timeout.
    releases: [1.14.1, 1.15.0]
    generation: tcpx
  - id: tcp-close-halts-progress
    component: tcp
    commit: 2949a500f
    summary: Close takes an endpoint out of reach of progress before it takes it apart
    avoid: Let no other thread read an endpoint's CQs or EQ while it closes.
    releases: [1.15.0]
    generation: tcpx
  - id: tcp-connection-keeps-other-events
    component: tcp
    commit: b4c95602f
    summary: Closing one of an RDM endpoint's connections drops only that connection's events
    avoid: There is no way round it when one connection ends while another is being made.
    releases: [1.16.0]
    generation: xnet
  - id: tcp-connection-closes-last
    component: tcp
    commit: 29d6574b6
    summary: An RDM endpoint closes a connection's MSG endpoint after its last look at it
    avoid: There is no way round it.
    releases: [1.16.0]
    generation: xnet
  - id: tcp-cancel-finds-directed
    component: tcp
    commit: 55952999d
    summary: fi_cancel also finds a tagged receive that names its source
    avoid: Cancel only receives from any source.
    releases: [1.16.0]
    generation: xnet
  - id: tcp-crossed-request-rejected
    component: tcp
    commit: 61428ce0c
    summary: A request that crossed the RDM endpoint's own, which was accepted just now, is rejected
    avoid: Let only one side send the first message.
    releases: [1.16.0]
    generation: xnet
  - id: tcp-srx-close-locked
    component: tcp
    commit: 9204ba6e7
    summary: Closing a receive context cancels its receives under the progress lock
    avoid: Let no other thread use the domain while an endpoint with posted receives closes.
    releases: [1.17.0]
    generation: xnet
  - id: tcp-enable-lock-left-held
    component: tcp
    commit: 1e172f4c0
    summary: Enabling an RDM endpoint releases the progress lock when listen fails
    avoid: Do not close an endpoint whose fi_enable has failed.
    releases: [1.17.0]
    generation: xnet
  - id: tcp-discard-frees-entry
    component: tcp
    commit: 14b306b93
    summary: A peek that is to discard a message frees its entry when it finds none
    avoid: Peek and claim first, and discard the claimed message.
    releases: [1.17.0]
    generation: xnet
  - id: tcp-close-leaves-lists
    component: tcp
    commit: 8441c363e
    summary: Closing a MSG endpoint takes it off the lists of its CQs and counters
    avoid: There is no way round it.
    releases: [1.18.0]
    generation: xnet
  - id: tcp-saved-msg-lost
    component: tcp
    commit: 54cfb85f4
    summary: Messages that wait for a receive outlive the connection that brought them
    avoid: Post a tagged receive before its message comes, or keep the sender running until the receive has completed.
    releases: [1.18.0]
    generation: xnet
  - id: tcp-eq-frees-domain-list
    component: tcp
    commit: b08b2646b
    summary: Closing an EQ frees its list of domains
    avoid: Close the domain before the EQ.
    releases: [1.18.0]
    generation: xnet
  - id: tcp-read-rsp-double-free
    component: tcp
    commit: a74ea0fcd
    summary: An RMA read leaves its queue when its response starts to arrive
    avoid: Let RMA reads complete before the connection ends. There is no way round it if the peer dies.
    releases: [1.18.0]
    generation: xnet
  - id: tcp-close-without-av
    component: tcp
    commit: e6176a31c
    summary: Closing an RDM endpoint that has no AV looks for no connections
    avoid: Bind the AV before anything else.
    releases: [1.18.0]
    generation: xnet
  - id: tcp-region-close-locked
    component: tcp
    commit: 59f419ba4
    summary: Closing a memory region takes the lock that registering takes
    avoid: Close a region only while no other thread uses the domain.
    releases: [1.18.1, 1.19.0]
    generation: xnet
  - id: tcp-truncation-keeps-connection
    component: tcp
    commit: 5d17a0966
    also: [5bafa02c5]
    summary: A message that is too long for its receive no longer ends the connection
    releases: [1.18.1, 1.19.0]
    generation: xnet
    kind: change
  - id: tcp-multi-receive-resumes-all
    component: tcp
    commit: a42e45eff
    summary: Posting a multi-receive buffer resumes every stalled connection, not only the first
    avoid: Keep a multi-receive buffer posted at all times.
    releases: [1.18.1, 1.19.0]
    generation: xnet
  - id: tcp-trywait-resets-signal
    component: tcp
    commit: 9057c4c95
    summary: fi_trywait looks at an EQ's list of events, and then resets its signal
    releases: [1.18.1, 1.19.0]
    generation: xnet
    kind: change
  - id: tcp-domain-has-one-type
    component: tcp
    commit: 5fe83381d
    summary: A domain refuses an endpoint of another type than it was opened for
    releases: [1.19.0]
    generation: xnet
    kind: change
  - id: tcp-saved-msg-overread
    component: tcp
    commit: f9db85172
    summary: A receive that takes over a message in the middle reads no further than its end
    avoid: Post a tagged receive before its message comes, or give it the exact length.
    releases: [1.18.2, 1.19.0]
    needs: [tcp-truncation-keeps-connection]
    generation: xnet
  - id: tcp-regions-take-active-lock
    component: tcp
    commit: f28bb8379
    summary: Memory regions are registered and closed under a real lock in a domain of RDM endpoints too
    avoid: Register and close regions only while no other thread uses the domain.
    releases: [1.18.2, 1.19.0]
    generation: xnet
  - id: tcp-disconnected-takes-no-receives
    component: tcp
    commit: c48216288
    summary: A receive on a MSG endpoint whose connection has ended gets -FI_EAGAIN, where it was queued
    releases: [1.20.0]
    generation: xnet
    kind: change
  - id: tcp-last-slice-releases
    component: tcp
    commit: 6e4d0a69f
    summary: A multi-receive buffer is released by the message that ends last, not by the one that began last
    avoid: Count the bytes that have arrived before you reuse a released buffer.
    releases: [1.18.3, 1.19.1, 1.20.0]
    generation: xnet
  - id: tcp-profiling
    component: tcp
    commit: e07ef9477
    summary: Each new endpoint writes the profiling hook into a table that all endpoints share
    releases: [1.20.0]
    generation: xnet
    kind: change
  - id: tcp-subdomains
    component: tcp
    commit: 5b08723bf
    summary: Under FI_THREAD_COMPLETION, enabling an RDM endpoint moves it and its CQs to a sub-domain
    releases: [2.0.0]
    generation: xnet
    kind: change
  - id: tcp-endpoint-ops-constant
    component: tcp
    commit: c312085e6
    summary: Opening a MSG endpoint no longer writes the shared table of operations
    avoid: Open endpoints, and make connections, in one thread at a time.
    releases: [2.1.0]
    needs: [tcp-profiling]
    generation: xnet
  - id: tcp-cancel-releases-buffer
    component: tcp
    commit: 9024dab3d
    summary: Cancelling a multi-receive buffer that no message has used reports it as released
    avoid: Take FI_ECANCELED for the release of the buffer.
    releases: [2.1.0]
    generation: xnet
  - id: tcp-rdm-ops-constant
    component: tcp
    commit: d12675b54
    summary: Opening an RDM endpoint no longer writes the shared table of operations
    avoid: Open endpoints in one thread at a time.
    releases: [2.1.0]
    needs: [tcp-profiling]
    generation: xnet
  - id: tcp-keys-only-for-targets
    component: tcp
    commit: dbec7405f
    summary: Only a memory region that peers may use gets a key
    releases: [2.2.0]
    generation: xnet
    kind: change
  - id: tcp-handshake-ignores-old-errno
    component: tcp
    commit: 86ae6d745
    summary: A handshake that the peer cuts short fails with FI_EIO, whatever errno holds
    avoid: Set errno to 0 before each call that drives progress.
    releases: [2.2.0]
    generation: xnet
  - id: tcp-handshake-keepalive
    component: tcp
    commit: a2496c179
    also: [1f236dcfa]
    summary: A socket that waits for the answer to its connection request has TCP keepalive
    avoid: Give a connection a timeout of your own, and then close the endpoint.
    releases: [2.4.0]
    generation: xnet
  - id: tcp-subdomain-keyless-regions
    component: tcp
    commit: c7956e4cc
    summary: Closing a memory region that has no key drops a reference to each sub-domain
    releases: [2.5.0]
    needs: [tcp-subdomains]
    generation: xnet
    kind: change

  # Our own fixes.
  - id: receive-resumes-all
    component: tcp
    summary: Posting an untagged receive resumes every stalled connection of the domain, not only the first
    avoid: Give each endpoint a domain of its own, or keep receives posted on all endpoints.
    releases: []
    generation: xnet
    ours: true
  - id: receive-searches-own-messages
    component: tcp
    summary: A tagged receive from any source searches only the messages that were saved for its endpoint
    avoid: Give each endpoint a domain of its own, or tags that no other endpoint of the domain uses.
    releases: []
    generation: xnet
    ours: true
  - id: busy-close-changes-nothing
    component: [tcp, rxm]
    summary: Closing a domain, CQ or EQ that is in use returns -FI_EBUSY before it touches anything
    avoid: "Close objects in order: endpoints first, then memory regions, CQs, AVs and EQs, and the domain last."
    releases: []
    ours: true
  - id: subdomains-skip-keyless-regions
    component: tcp
    summary: A memory region without a key is neither registered with the sub-domains nor released from them
    avoid: Use another threading level than FI_THREAD_COMPLETION, or register no memory in that domain.
    releases: []
    needs: [tcp-subdomains]
    generation: xnet
    ours: true
  - id: subdomains-refuse-busy-close
    component: tcp
    summary: Closing a domain or AV returns -FI_EBUSY while it, or its part in a sub-domain, is in use
    avoid: Close every endpoint before its AV and its domain.
    releases: []
    needs: [subdomains-skip-keyless-regions]
    generation: xnet
    ours: true
  - id: subdomains-watch-at-enable
    component: tcp
    summary: A CQ's wait object gets its descriptor when the CQ moves to a sub-domain, not when it is opened
    avoid: Use another threading level than FI_THREAD_COMPLETION, or open CQs without a wait object.
    releases: []
    needs: [tcp-subdomains]
    generation: xnet
    ours: true
  - id: subdomains-close-without-engine
    component: tcp
    summary: Closing an endpoint that never moved to a sub-domain takes no progress lock, and looks for no connections
    avoid: Use another threading level than FI_THREAD_COMPLETION, or close only endpoints that have been enabled.
    releases: []
    needs: [tcp-subdomains]
    generation: xnet
    ours: true
  - id: subdomains-copy-peers
    component: tcp
    summary: An AV's copy in a sub-domain gets a peer for each address
    avoid: Use another threading level than FI_THREAD_COMPLETION, or insert addresses only after fi_enable.
    releases: []
    needs: [tcp-subdomains]
    generation: xnet
    ours: true
  - id: subdomains-close-failed-copy
    component: tcp
    summary: An AV's copy that cannot be filled or listed is closed, and the enable fails
    avoid: Use another threading level than FI_THREAD_COMPLETION.
    releases: []
    needs: [tcp-subdomains]
    generation: xnet
    ours: true
  - id: partial-message-leaves-queue
    component: tcp
    summary: A message that is being saved when its connection ends leaves its queue and is freed
    avoid: Post a tagged receive before its message comes.
    releases: []
    needs: [tcp-saved-msg-lost]
    generation: xnet
    ours: true
  - id: read-leaves-queue
    component: tcp
    summary: An RMA read leaves its queue when its response starts to arrive, as it does in xnet
    avoid: Let RMA reads complete before you close the endpoint. There is no way round it if the peer dies.
    releases: []
    needs: [tcp-cm-state-machine]
    generation: tcpx
    ours: true
  - id: send-checks-receive-cq
    component: tcp
    summary: A send looks at the receive CQ's wait object only if the endpoint has a receive CQ
    avoid: Bind a CQ for receives too, even if the endpoint only sends.
    releases: []
    needs: [tcp-send-wakes-both-cqs]
    generation: tcpx
    ours: true
  - id: close-drops-accepted-sockets
    component: tcp
    summary: Closing an RDM or passive endpoint closes the sockets that it has accepted and whose connection request nobody has read
    avoid: Close an endpoint only when no peer is about to connect to it, or read no CQ of its domain, nor its EQ, afterwards.
    releases: []
    ours: true
  - id: close-reports-nothing
    component: [tcp, rxm]
    summary: Closing an application's endpoint drops its outstanding operations without error entries
    avoid: Let operations complete before you close, or ignore error entries of a closed endpoint without following their context.
    releases: []
    ours: true
  - id: count-cancellations
    component: tcp
    summary: An operation that is cancelled, or dropped with its connection, adds to the error count of its counter
    avoid: Read the CQ or EQ while you wait for a counter, or give the wait a timeout.
    releases: []
    ours: true
  - id: count-silent-transfers
    component: tcp
    summary: A counter also counts peers' reads, their writes without remote CQ data, and the injects of tcpx
    avoid: Give writes remote CQ data. Up to 1.17, do not count injects.
    releases: []
    ours: true
  - id: counters-poll-for-room
    component: tcp
    summary: A counter's poll set also waits for room in a socket that has a send pending
    avoid: Read the CQ while you wait for a counter.
    releases: []
    needs: [tcp-counters]
    generation: tcpx
    ours: true
  - id: close-frees-request
    component: tcp
    summary: An unanswered connection request is freed once both its endpoint and its listener have closed
    avoid: Keep the listener open until fi_accept has succeeded. If it does not, close the endpoint and call fi_reject.
    releases: []
    ours: true
  - id: claim-keeps-stalled-message
    component: tcp
    summary: A message that is claimed while it stalls its connection is not given to another receive
    avoid: Insert the address of a sender before you claim its messages, and claim from a named source.
    releases: []
    generation: xnet
    ours: true
  - id: discard-keeps-buffer
    component: tcp
    summary: The buffer that takes a discarded message lives until the whole message has arrived
    avoid: Receive an unwanted message instead of discarding it.
    releases: []
    generation: xnet
    ours: true
  - id: subdomains-share-keys
    component: tcp
    summary: A region's key is put into each sub-domain, and taken out, under that sub-domain's progress lock and without a second region
    avoid: Use another threading level than FI_THREAD_COMPLETION, or register memory before the first fi_enable and close it after the last endpoint.
    releases: []
    needs: [tcp-subdomains]
    generation: xnet
    ours: true
  - id: trywait-resets-first
    component: tcp
    summary: fi_trywait resets an EQ's signal before it looks for events, so that one which comes in between still wakes the caller
    avoid: Use manual progress with rxm, and give a timeout to your own poll of an EQ's descriptor.
    releases: []
    needs: [tcp-trywait-resets-signal]
    generation: xnet
    ours: true
