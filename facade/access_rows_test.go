package facade_test

// audience is the least that a caller must be.
type audience int

const (
	anyUser audience = iota
	viewers          // of the environment, as are the next three
	planners
	operators
	admins
	viewersSomewhere // of any environment, as is the next
	adminsSomewhere
	viewersOverAll
	adminsOverAll
	anyone // with or without a token
	joinTokens
	agents
	offerTokens
	consumers
	anyMacaroon
)

// row is one use of a method.
type row struct {
	audience audience
	audit    bool
	// request is JSON, in which $ENV and its like stand for what a world holds. A row
	// that has any is also tried with things that do not exist.
	request string
}

const (
	recorded   = true
	unrecorded = false
)

// accessRows has every method of every facade.
var accessRows = map[string][]row{
	"AdminService.CreateEnvironment": {{adminsOverAll, recorded, `{"environment": "$ENV"}`}},
	"AdminService.ListEnvironments":  {{anyUser, unrecorded, `{}`}},
	"AdminService.GetEnvironment":    {{viewers, unrecorded, `{"environment": "$ENV"}`}},
	"AdminService.UpdateEnvironment": {
		{operators, recorded, `{"environment": "$ENV", "halted": true}`},
		{admins, recorded, `{"environment": "$ENV", "settings": {"parallelism": "2"}}`},
	},
	"AdminService.DeleteEnvironment": {{admins, recorded, `{"environment": "$ENV"}`}},

	"AdminService.CreateJoinToken": {{admins, recorded, `{"environment": "$ENV", "name": "web"}`}},
	"AdminService.ListAgents":      {{viewers, unrecorded, `{"environment": "$ENV"}`}},
	"AdminService.UpdateAgent": {
		{operators, recorded, `{"environment": "$ENV", "name": "web", "paused": true}`},
		{admins, recorded, `{"environment": "$ENV", "name": "web", "labels": {"role": "web"}}`},
		{admins, recorded, `{"environment": "$ENV", "name": "web", "remove_labels": ["role"]}`},
	},
	"AdminService.RevokeAgent":     {{admins, recorded, `{"environment": "$ENV", "name": "web"}`}},
	"AdminService.RemoveAgent":     {{admins, recorded, `{"environment": "$ENV", "name": "web"}`}},
	"AdminService.Discover":        {{viewers, recorded, `{"environment": "$ENV"}`}},
	"AdminService.ListDiscoveries": {{viewers, unrecorded, `{"environment": "$ENV"}`}},

	"AdminService.FindMissingFiles":  {{planners, unrecorded, `{"environment": "$ENV"}`}},
	"AdminService.UploadFiles":       {{planners, unrecorded, `{"environment": "$ENV", "contents": ["eA=="]}`}},
	"AdminService.CheckRelease":      {{planners, unrecorded, `{"environment": "$ENV", "configuration": $CONFIGURATION}`}},
	"AdminService.PlanRelease":       {{planners, recorded, `{"environment": "$ENV", "configuration": $CONFIGURATION}`}},
	"AdminService.GetPlanProgress":   {{planners, unrecorded, `{"environment": "$ENV", "plan_id": "a"}`}},
	"AdminService.GetRollbackInputs": {{planners, unrecorded, `{"environment": "$ENV", "release": 1}`}},
	"AdminService.CreateRelease": {
		{operators, recorded, `{"environment": "$ENV", "configuration": $CONFIGURATION}`},
		{operators, recorded, `{"environment": "$ENV", "ticket": "eA=="}`},
	},
	"AdminService.SubmitRequest": {{operators, recorded, `{"environment": "$ENV", "kind": "deploy"}`}},

	"ProposalService.CreateProposal": {
		{planners, recorded, `{"environment": "$ENV", "ticket": "eA=="}`},
		{planners, recorded, `{"environment": "$ENV", "request": {"kind": "forget", "address": "terraform_data.a"}}`},
		{admins, recorded, `{"environment": "$ENV", "settings": {"approvals": "0"}}`},
	},
	"ProposalService.ListProposals": {{viewers, unrecorded, `{"environment": "$ENV"}`}},
	"ProposalService.GetProposal": {
		{viewers, unrecorded, `{"environment": "$ENV", "proposal": 1}`},
		{operators, recorded, `{"environment": "$ENV", "proposal": 1, "show_sensitive": true}`},
	},
	"ProposalService.ReplanProposal":  {{planners, recorded, `{"environment": "$ENV", "proposal": 1}`}},
	"ProposalService.ApproveProposal": {{operators, recorded, `{"environment": "$ENV", "proposal": 1, "revision": 1}`}},
	"ProposalService.ShowPlan":        {{viewers, unrecorded, `{"environment": "$ENV", "plan": {"proposal": 1}, "tofu_json": true}`}},
	"ProposalService.PlanConsumers":   {{viewers, recorded, `{"environment": "$ENV", "plan": {"proposal": 1}}`}},
	// A planner may reject only their own, which TestWhoMayRejectAProposal shows.
	"ProposalService.RejectProposal": {{planners, recorded, `{"environment": "$ENV", "proposal": 99}`}},

	"FreezeService.CreateFreeze": {{operators, recorded, `{"environment": "$ENV", "starts": "2999-01-01T00:00:00Z"}`}},
	"FreezeService.ListFreezes":  {{viewers, unrecorded, `{"environment": "$ENV"}`}},
	"FreezeService.LiftFreeze":   {{admins, recorded, `{"environment": "$ENV", "id": 1}`}},

	"AdminService.Follow":      {{viewers, unrecorded, `{"environment": "$ENV", "release": 1}`}},
	"AdminService.Wait":        {{viewers, unrecorded, `{"environment": "$ENV", "timeout": "0.001s"}`}},
	"AdminService.WatchStatus": {{viewers, unrecorded, `{"environment": "$ENV"}`}},
	"AdminService.GetStatus": {
		{viewers, unrecorded, `{"environment": "$ENV"}`},
		{anyUser, unrecorded, `{"all": true}`},
	},
	"AdminService.GetOutputs": {
		{viewers, unrecorded, `{"environment": "$ENV"}`},
		{operators, recorded, `{"environment": "$ENV", "show_sensitive": true}`},
	},

	"AdminService.ListResources": {{viewers, unrecorded, `{"environment": "$ENV"}`}},
	"AdminService.GetResource": {
		{viewers, unrecorded, `{"environment": "$ENV", "address": "terraform_data.a"}`},
		{viewers, unrecorded, `{"environment": "$ENV", "address": "terraform_data.a", "release": 1}`},
	},
	"AdminService.ListVersions":    {{viewers, unrecorded, `{"environment": "$ENV", "address": "terraform_data.a"}`}},
	"AdminService.ListActions":     {{viewers, unrecorded, `{"environment": "$ENV"}`}},
	"AdminService.GetAction":       {{viewers, unrecorded, `{"environment": "$ENV", "id": "3f2a9c1e"}`}},
	"AdminService.CancelAction":    {{operators, recorded, `{"environment": "$ENV", "id": "3f2a9c1e"}`}},
	"AdminService.FollowActions":   {{viewers, unrecorded, `{"filter": {"environment": "$ENV"}}`}},
	"AdminService.ListReleases":    {{viewers, unrecorded, `{"environment": "$ENV"}`}},
	"AdminService.GetRelease":      {{viewers, unrecorded, `{"environment": "$ENV", "number": 1}`}},
	"AdminService.CompareReleases": {{viewers, unrecorded, `{"environment": "$ENV", "from": 1, "to": 1}`}},
	"AdminService.ImportState":     {{operators, recorded, `{"environment": "$ENV", "content": "eA=="}`}},
	"AdminService.MoveResources":   {{operators, recorded, `{"environment": "$ENV"}`}},
	"AdminService.Evaluate":        {{operators, recorded, `{"environment": "$ENV"}`}},
	"AdminService.ExportState":     {{operators, recorded, `{"environment": "$ENV"}`}},

	"AdminService.ListWorkers": {{viewersSomewhere, unrecorded, `{}`}},
	"AdminService.RestartWorker": {
		{admins, recorded, `{"path": "env/$ENV/scheduler"}`},
		{adminsOverAll, recorded, `{"path": "facades"}`},
	},

	"UserService.GetCaller":    {{anyUser, unrecorded, `{}`}},
	"UserService.CreateUser":   {{adminsOverAll, recorded, `{"user": "$USER"}`}},
	"UserService.ListUsers":    {{adminsSomewhere, unrecorded, `{}`}},
	"UserService.GetUser":      {{adminsSomewhere, unrecorded, `{"user": "$USER"}`}},
	"UserService.RemoveUser":   {{adminsOverAll, recorded, `{"user": "$USER"}`}},
	"UserService.CreateToken":  {{adminsOverAll, recorded, `{"user": "$USER"}`}},
	"UserService.RevokeTokens": {{adminsOverAll, recorded, `{"user": "$USER"}`}},
	"UserService.SetGrant": {
		{admins, recorded, `{"user": "$USER", "role": "admin", "environment": "$ENV"}`},
		{adminsOverAll, recorded, `{"user": "$USER", "role": "viewer", "all": true}`},
		{adminsOverAll, recorded, `{"user": "$USER", "role": "viewer", "checkpoint": "$REGISTERED"}`},
	},
	"UserService.ListAuditEntries": {
		{admins, unrecorded, `{"environment": "$ENV"}`},
		{adminsSomewhere, unrecorded, `{}`},
	},

	"IssuerService.SetIssuer":    {{adminsOverAll, recorded, `{"name": "company"}`}},
	"IssuerService.ListIssuers":  {{adminsOverAll, unrecorded, `{}`}},
	"IssuerService.RemoveIssuer": {{adminsOverAll, recorded, `{"name": "company"}`}},
	"IssuerService.SetRule":      {{adminsOverAll, recorded, `{"issuer": "company", "claims": {"groups": "a"}, "role": "viewer", "environment": "$ENV"}`}},
	"IssuerService.LinkIdentity": {{adminsOverAll, recorded, `{"issuer": "company", "subject": "1", "user": "$USER"}`}},
	// These judge a proof, and not the caller. TestSingleSignOn in e2e gives them good and bad ones.
	"SignInService.RedeemCode": {{anyone, unrecorded, `{}`}},
	"SignInService.SignInJob":  {{anyone, unrecorded, `{}`}},

	"KeyService.GetKeys":   {{adminsOverAll, unrecorded, `{}`}},
	"KeyService.RotateKey": {{adminsOverAll, recorded, `{}`}},

	"BackupService.DownloadBackup":   {{adminsOverAll, recorded, `{}`}},
	"ClusterService.ListControllers": {{viewersOverAll, unrecorded, `{}`}},

	"CheckpointService.CreateCheckpoint": {{operators, recorded, `{"environment": "$ENV"}`}},
	"CheckpointService.ListCheckpoints": {
		{viewers, unrecorded, `{"environment": "$ENV"}`},
		{anyUser, unrecorded, `{"all": true}`},
	},
	"CheckpointService.GetCheckpoint": {
		{viewers, unrecorded, `{"checkpoint": "$CHECKPOINT"}`},
		{viewers, unrecorded, `{"checkpoint": "$REGISTERED"}`},
	},
	"CheckpointService.UpdateCheckpoint":       {{operators, recorded, `{"checkpoint": "$CHECKPOINT", "metadata": {"a": "b"}}`}},
	"CheckpointService.DeleteCheckpoints":      {{operators, recorded, `{"ids": ["$CHECKPOINT"]}`}},
	"CheckpointService.GetCheckpointInputs":    {{operators, unrecorded, `{"environment": "$ENV", "checkpoint": "$CHECKPOINT"}`}},
	"CheckpointService.ListCheckpointReleases": {{viewers, unrecorded, `{"checkpoint": "$CHECKPOINT"}`}},
	"CheckpointService.RegisterCheckpoint":     {{operators, recorded, `{"checkpoint": "$CHECKPOINT", "name": "$REGISTERED-too"}`}},
	"CheckpointService.UnregisterCheckpoint":   {{operators, recorded, `{"checkpoint": "$REGISTERED@1"}`}},
	"CheckpointService.ListRegistry":           {{anyUser, unrecorded, `{}`}},
	"CheckpointService.DownloadCheckpoint":     {{operators, recorded, `{"checkpoint": "$CHECKPOINT"}`}},
	"CheckpointService.RestoreCheckpoint":      {{adminsOverAll, recorded, `{"environment": "$ENV", "archive": "eA=="}`}},
	"CheckpointService.UploadCheckpoint":       {{adminsOverAll, recorded, `{"environment": "$ENV", "data": "eA=="}`}},

	"ConsoleService.CreateSignInLink": {{anyUser, recorded, `{}`}},

	"PullService.ListPulls": {{viewers, unrecorded, `{"environment": "$ENV"}`}},
	"PullService.AllowPull": {{operators, recorded, `{"environment": "$ENV", "pull": 1, "commit": "c0ffee"}`}},

	"SourceService.SetSource":     {{admins, recorded, `{"environment": "$ENV", "repository": "http://127.0.0.1:1/infra.git", "branch": "main"}`}},
	"SourceService.GetSource":     {{viewers, unrecorded, `{"environment": "$ENV"}`}},
	"SourceService.RemoveSource":  {{admins, recorded, `{"environment": "$ENV"}`}},
	"SourceService.SetVariable":   {{operators, recorded, `{"environment": "$ENV", "name": "size", "value": "3"}`}},
	"SourceService.ListVariables": {{viewers, unrecorded, `{"environment": "$ENV"}`}},
	"SourceService.UnsetVariable": {{operators, recorded, `{"environment": "$ENV", "name": "size"}`}},

	"WebhookService.AddWebhook":    {{admins, recorded, `{"environment": "$ENV", "name": "chat", "url": "http://127.0.0.1:1"}`}},
	"WebhookService.ListWebhooks":  {{viewers, unrecorded, `{"environment": "$ENV"}`}},
	"WebhookService.RemoveWebhook": {{admins, recorded, `{"environment": "$ENV", "name": "chat"}`}},
	"WebhookService.TestWebhook":   {{admins, recorded, `{"environment": "$ENV", "name": "absent"}`}},

	"OfferService.ListOffers": {
		{viewers, unrecorded, `{"environment": "$ENV"}`},
		{anyUser, unrecorded, `{"all": true}`},
	},
	"OfferService.GrantOffer":       {{admins, recorded, `{"environment": "$ENV", "offer": "db", "consumer": "$ENV"}`}},
	"OfferService.CreateOfferToken": {{admins, recorded, `{"environment": "$ENV", "offer": "db", "consumer": "blog"}`}},
	"OfferService.RevokeOffer":      {{admins, recorded, `{"environment": "$ENV", "offer": "db", "consumer": "shop"}`}},
	"OfferService.UpdateOffer":      {{operators, recorded, `{"environment": "$ENV", "offer": "db", "suspended": true}`}},
	"OfferService.RemoveOffer":      {{admins, recorded, `{"environment": "$ENV", "offer": "db", "force": true}`}},
	"OfferService.ListRelations":    {{viewers, unrecorded, `{"environment": "$ENV"}`}},
	"OfferService.AcceptOffer":      {{admins, recorded, `{"environment": "$ENV", "token": "x"}`}},
	"OfferService.RemoveRelation":   {{admins, recorded, `{"environment": "$ENV", "name": "db"}`}},

	"RelationsService.Register": {{offerTokens, unrecorded, `{"id": "$RELATION", "name": "db", "origin": "$RELATION"}`}},
	"RelationsService.Publish":  {{consumers, unrecorded, `{}`}},
	"RelationsService.Watch":    {{consumers, unrecorded, `{}`}},
	"RelationsService.Leave":    {{anyMacaroon, unrecorded, `{"id": "$RELATION"}`}},

	"AgentService.Join":       {{joinTokens, recorded, `{}`}},
	"AgentService.CheckToken": {{agents, unrecorded, `{}`}},
}
