package daemon

import (
	"cmp"
	"os"
	"path/filepath"
	"slices"

	"github.com/juju/errors"
	"go.uber.org/zap"

	"github.com/reeve/reeve/facade"
	"github.com/reeve/reeve/internal/handler/provider/install"
	"github.com/reeve/reeve/workers"
)

// AgentConfig says how an agent runs.
type AgentConfig struct {
	Process
	// Token and Name are as in facade.DialerConfig.
	Token, Name string
	TokenDir    string // holds a join token for each further environment, or is empty
	KeyFile     string // as in workers.AgentConfig
	Providers   install.Config
}

// RunAgent runs an agent for each of its environments, until it is signalled or all have failed, as when
// their controllers refuse them.
func RunAgent(config AgentConfig) (err error) {
	if config.Providers, err = resolveProviders(config.Providers, config.DataDir); err != nil {
		return err
	}
	folder, err := lockFolder(config.DataDir)
	if err != nil {
		return err
	}
	defer folder.unlock()
	further, err := furtherEnvironments(folder.dir, config.TokenDir)
	if err != nil {
		return err
	}
	agents := &agentSet{logger: config.Logger}
	if len(further) == 0 || config.Token != "" || facade.HasJoined(folder.dir) {
		agents.add("", func() (*workers.Agent, error) { return config.start(folder.dir, config.Token, config.Logger) })
	}
	for _, env := range further {
		agents.add(env.name, func() (*workers.Agent, error) {
			token, err := env.token()
			if err != nil {
				return nil, err
			}
			return config.start(env.dataDir, token, config.Logger.With(zap.String("environment", env.name)))
		})
	}
	if agents.isAnyRunning() {
		config.notifyReady() // before they have connected, since a host must boot while its controller is down
	}
	return config.supervise(agents, agents.Drain)
}

// start starts the agent of one data folder.
func (c AgentConfig) start(dataDir, token string, logger *zap.Logger) (*workers.Agent, error) {
	dialer, err := facade.NewDialer(facade.DialerConfig{Token: token, Name: c.Name, DataDir: dataDir, Logger: logger})
	if err != nil {
		return nil, err
	}
	if err := os.MkdirAll(dataDir, 0o700); err != nil {
		return nil, err
	}
	logger.Info("starting the agent", zap.String("name", dialer.Name()), zap.String("data", dataDir))
	return workers.NewAgent(workers.AgentConfig{
		DataDir: dataDir, KeyFile: c.KeyFile, Providers: c.Providers, Version: c.Version, Logger: logger, Dial: dialer.Dial,
	})
}

// resolveProviders catches a misspelt folder or mirror at the start, rather than as a
// provider that is missing much later. Without a cache, the data folder gets one.
func resolveProviders(config install.Config, dataDir string) (install.Config, error) {
	config.Dirs = slices.Clone(config.Dirs)
	for i, dir := range config.Dirs {
		info, err := os.Stat(dir)
		if err == nil && !info.IsDir() {
			err = errors.Errorf("%s is not a folder", dir)
		}
		if err == nil {
			config.Dirs[i], err = filepath.Abs(dir)
		}
		if err != nil {
			return config, errors.NewNotValid(err, "--provider-dir")
		}
	}
	config.Cache = cmp.Or(config.Cache, filepath.Join(dataDir, "providers"))
	return config, errors.Annotate(config.Validate(), "--provider-mirror")
}
