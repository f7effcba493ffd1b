package dispatcher

// SetFault records why the environment's scheduler has stopped, or with nil that it works again. This is
// kept in memory because the database is often the cause.
func (d *Dispatcher) SetFault(cause error) {
	d.mu.Lock()
	defer d.mu.Unlock()
	d.fault = cause
}

// Fault returns what SetFault was last given.
func (d *Dispatcher) Fault() error {
	d.mu.Lock()
	defer d.mu.Unlock()
	return d.fault
}
