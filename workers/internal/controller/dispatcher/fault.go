package dispatcher

// SetFault says why the environment's scheduler has stopped, or with nil that it works again.
// That cannot go into the database, which is often the cause.
func (b *Dispatcher) SetFault(cause error) {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.fault = cause
}

// Fault returns what SetFault was last given.
func (b *Dispatcher) Fault() error {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.fault
}
