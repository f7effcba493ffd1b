// Package workers assembles Reeve's two supervisor trees.
//
//	controller                          agent
//	├─ leases                           ├─ connection
//	├─ janitor                          ├─ deployer
//	└─ env                              ├─ drift
//	   └─ NAME                          ├─ provider/NAME
//	      ├─ log                        └─ process/ADDRESS
//	      ├─ scheduler
//	      ├─ checkpoints
//	      ├─ offer/NAME
//	      ├─ relation/NAME
//	      └─ agent/NAME
//
// Each loop has a package of its own under internal. Any worker may be killed at
// any moment: a controller's rebuild from PostgreSQL, and an agent's from its journal.
package workers
