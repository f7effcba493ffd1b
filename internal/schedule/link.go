package schedule

import (
	"cmp"
	"slices"
	"strings"

	"github.com/reeve/reeve/internal/model"
	"github.com/reeve/reeve/internal/schedule/graph"
	"github.com/reeve/reeve/internal/schedule/rows"
)

// relink brings a node's hubs and agents in line with its row and its declaration.
func (s *Scheduler) relink(n *node) {
	placements := rows.Placements(&n.row)
	s.linkDependencies(n, placements)
	s.linkTypes(n, placements)
	s.linkThings(n, placements)
	s.linkPaths(n, placements)

	var agents []string
	addAgent := func(name string) {
		if !slices.Contains(agents, name) {
			agents = append(agents, name)
		}
	}
	if n.want != nil && n.want.Agent != "" {
		addAgent(n.want.Agent)
	}
	for _, p := range placements {
		addAgent(p.Agent)
	}
	if create := n.row.UnknownCreate; create != nil {
		addAgent(create.Agent)
	}
	s.linkAgents(n, agents)
	s.repaired.Put(n, n.row.Repairs != nil)
	s.wake(n)
}

// linkDependencies links a node to what it needs today, and to what its objects were deployed needing.
func (s *Scheduler) linkDependencies(n *node, placements []model.Placement) {
	needs := n.absence.Needs
	if n.want != nil {
		needs = n.want.Needs
	}
	s.graph.Link(&n.Links, graph.Reader, graph.AddressKeys(needs))

	var used []model.Address
	for _, p := range placements {
		for _, edge := range p.Dependencies {
			used = append(used, edge.On)
		}
	}
	slices.Sort(used)
	changed := s.graph.Link(&n.Links, graph.User, graph.AddressKeys(slices.Compact(used)))
	if changed {
		s.edgesChanged.Add(n)
	}
}

// linkTypes links a node that may create or destroy an object to the others of its type on that agent.
func (s *Scheduler) linkTypes(n *node, placements []model.Placement) {
	var creates, destroys []graph.Key
	w, mayBeReplaced := n.want, n.plannedValue() != nil
	if w != nil && w.Agent != "" && (n.row.Current == nil || mayBeReplaced) {
		creates = []graph.Key{graph.TypeKey(w.Agent, w.Type)}
	}
	if len(placements) > 0 && (w == nil || mayBeReplaced) {
		destroys = []graph.Key{graph.TypeKey(placements[0].Agent, n.row.Type)}
	}
	s.graph.Link(&n.Links, graph.Creator, creates)
	s.graph.Link(&n.Links, graph.Destroyer, destroys)
}

// linkThings links a host resource to the things, such as paths, that it wants and that it has.
func (s *Scheduler) linkThings(n *node, placements []model.Placement) {
	var claims, owns, seeks, keeps []graph.Key
	for _, p := range placements {
		if key := graph.ThingKey(p.Agent, p.Owns); p.Owns != "" && !slices.Contains(owns, key) {
			owns = append(owns, key)
		}
	}
	switch w := n.want; {
	case w == nil && len(owns) > 0:
		keeps = []graph.Key{graph.HostTypeKey(n.row.Type)}
	case w == nil:
	case w.Agent != "" && w.Owns != "":
		claims = []graph.Key{graph.ThingKey(w.Agent, w.Owns)}
	case !w.Known && !w.Data && n.row.Current == nil && strings.HasPrefix(w.Type, "host_"):
		seeks = []graph.Key{graph.HostTypeKey(w.Type)}
	}
	s.graph.Link(&n.Links, graph.Seeker, seeks)
	s.graph.Link(&n.Links, graph.Keeper, keeps)

	// Who may have a thing depends on all the others that want or own it, and no signal says that.
	before := slices.Concat(n.Hubs(graph.Claimant), n.Hubs(graph.Owner))
	s.graph.Link(&n.Links, graph.Claimant, claims)
	s.graph.Link(&n.Links, graph.Owner, owns)
	for _, thing := range slices.Concat(before, n.Hubs(graph.Claimant), n.Hubs(graph.Owner)) {
		s.wakeAll(thing.At(graph.Owner))
		s.wakeAll(thing.At(graph.Sharer))
		for other := range thing.At(graph.Claimant).All() {
			s.wake(other)
			if thing.At(graph.Owner).Len() > 0 {
				s.claimants.Add(other)
			}
		}
	}
	s.linkWholes(n, slices.Concat(claims, owns))
}

// hasDependents reports whether anything needs a node today, or was deployed needing it.
func (n *node) hasDependents() bool {
	return slices.ContainsFunc(n.Hubs(graph.Member), func(h *hub) bool { return h.At(graph.Reader).Len()+h.At(graph.User).Len() > 0 })
}

// breakCycles keeps the stored dependencies free of cycles, which arise when one object is
// deployed with new edges while another still has its old ones. It drops one edge at a time.
func (s *Scheduler) breakCycles() {
	// A deleted node has no links, so the search passes it over.
	cycle := graph.FindCycle(s.edgesChanged.Sorted(), func(n *node) *graph.Links[*node] { return &n.Links })
	if cycle == nil {
		s.edgesChanged = nodeSet{}
		return
	}
	// This makes the node dirty, so there will be another round.
	weakest := slices.MinFunc(cycle, compareEdges)
	rows.EditDependencies(s.edit(weakest.From), func(edges []model.Dependency) []model.Dependency {
		return slices.DeleteFunc(edges, func(edge model.Dependency) bool { return edge.On == weakest.On })
	})
}

// compareEdges puts first the edge that matters least: one that today's release
// lacks, and the oldest of those.
func compareEdges(a, b graph.StoredEdge[*node]) int {
	rank := func(edge graph.StoredEdge[*node]) (today, since int) {
		if w := edge.From.want; w != nil && slices.Contains(w.Needs, edge.On) {
			today = 1
		}
		for _, p := range rows.Placements(&edge.From.row) {
			if i, ok := rows.FindDependency(p.Dependencies, edge.On); ok {
				since = max(since, p.Dependencies[i].Since)
			}
		}
		return today, since
	}
	aToday, aSince := rank(a)
	bToday, bSince := rank(b)
	return cmp.Or(aToday-bToday, aSince-bSince, graph.ByAddress(a.From, b.From), cmp.Compare(a.On, b.On))
}
