package schedule

import (
	"strings"

	"github.com/reeve/reeve/internal/model"
)

// agentListCommands are the commands of scripts for the list of agents:
//
//	listed [NAME[:KEY=VALUE]...]   this is the list now
//	listed-unseen [...]            the same, but the scheduler is down and starts afterwards
//	stays-away NAME                its disposable objects are forgotten, and it leaves the list in the same step
func agentListCommands() map[string]func(*story, []string) {
	parse := func(args []string) model.AgentList {
		list := model.AgentList{}
		for _, arg := range args {
			name, label, _ := strings.Cut(arg, ":")
			list[name] = model.Labels{}
			if key, value, ok := strings.Cut(label, "="); ok {
				list[name][key] = value
			}
		}
		return list
	}
	return map[string]func(*story, []string){
		"listed": func(s *story, args []string) {
			s.listed = parse(args)
			s.s.SetAgents(s.listed)
			s.step()
		},
		"listed-unseen": func(s *story, args []string) {
			s.listed = parse(args)
			s.restart()
		},
		"stays-away": func(s *story, args []string) {
			delete(s.listed, args[0])
			s.s.SetAgents(s.listed)
			s.request(model.Request{Kind: model.RequestExpire, Agent: args[0]})
		},
	}
}
