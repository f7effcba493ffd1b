# What main.tf does, with Ansible.
- hosts: localhost
  connection: local
  gather_facts: false
  vars:
    ansible_python_interpreter: "{{ ansible_playbook_python }}"
    peers: [db-1, db-2]
    app_port: "{{ lookup('env', 'TF_VAR_port') }}"
  tasks:
    - ansible.builtin.user:
        name: app
        system: true
        home: /srv/app
        create_home: false
        shell: /usr/sbin/nologin
    - ansible.builtin.copy:
        src: site
        dest: /srv/
        owner: app
        group: app
    - ansible.builtin.file:
        path: /opt/app
        state: directory
    - ansible.builtin.unarchive:
        src: app.tar.gz
        dest: /opt/app
        extra_opts: [--strip-components=1]
      notify: restart app
    - ansible.builtin.template:
        src: app.conf.j2
        dest: /etc/app.conf
        group: app
        mode: "0640"
      notify: restart app
    - ansible.builtin.lineinfile:
        path: /etc/hosts
        regexp: '^127\.0\.0\.1\s'
        line: 127.0.0.1 localhost app
    - ansible.builtin.blockinfile:
        path: /etc/hosts
        marker: "# {mark} peers"
        block: |
          10.0.0.5 db-1
          10.0.0.6 db-2
    - ansible.builtin.copy:
        src: app.service
        dest: /etc/systemd/system/app.service
      notify: restart app
    - ansible.builtin.systemd_service:
        name: app
        enabled: true
        state: started
  handlers:
    - name: restart app
      ansible.builtin.systemd_service:
        name: app
        state: restarted
        daemon_reload: true
