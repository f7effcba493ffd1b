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
	KeyFile     string // as in workers.AgentConfig
	Providers   install.Config
}

// RunAgent runs an agent until it is signalled, or its controller refuses it.
func RunAgent(config AgentConfig) error {
	providers, err := resolveProviders(config.Providers, config.DataDir)
	if err != nil {
		return err
	}
	folder, err := lockFolder(config.DataDir)
	if err != nil {
		return err
	}
	defer folder.unlock()
	dialer, err := facade.NewDialer(facade.DialerConfig{Token: config.Token, Name: config.Name, DataDir: folder.dir, Logger: config.Logger})
	if err != nil {
		return err
	}
	config.Logger.Info("starting the agent", zap.String("name", dialer.Name()), zap.String("data", folder.dir))
	agent, err := workers.NewAgent(workers.AgentConfig{
		DataDir: folder.dir, KeyFile: config.KeyFile, Providers: providers, Version: config.Version, Logger: config.Logger, Dial: dialer.Dial,
	})
	if err != nil {
		return err
	}
	config.notifyReady() // before it has connected, since a host must boot while its controller is down
	return config.supervise(agent, agent.Drain)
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
