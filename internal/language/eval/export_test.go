package eval

// Evaluations counts the resource instances that were evaluated.
func (e *Evaluator) Evaluations() int { return e.evaluations }

// Charged returns what the evaluator counts against the limits.
func (e *Evaluator) Charged() (instances, bytes int64) { return e.instances, e.meter.Held }

// Evaluations counts the resource instances that were evaluated.
func (t *Trial) Evaluations() int { return t.evaluator.evaluations }
