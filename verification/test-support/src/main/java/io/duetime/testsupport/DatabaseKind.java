package io.duetime.testsupport;

import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;

/** A database server that tests can start: where its program is, and how it is set up. */
public enum DatabaseKind {
    POSTGRESQL("postgres", "apt install postgresql") {
        @Override
        List<String> setUp(Path program, Path directory) {
            return List.of(
                    program.resolveSibling("initdb").toString(),
                    "--pgdata=" + directory.resolve(DATA),
                    "--username=" + USER,
                    "--pwfile=" + directory.resolve(PASSWORD_FILE),
                    "--auth=scram-sha-256",
                    "--encoding=UTF8",
                    "--no-locale",
                    "--no-sync");
        }

        @Override
        List<String> serve(Path program, Path directory, int port) {
            return List.of(
                    program.toString(),
                    "-D",
                    directory.resolve(DATA).toString(),
                    "--listen_addresses=127.0.0.1",
                    "--port=" + port,
                    "--unix_socket_directories=");
        }

        @Override
        String url(int port, String password) {
            return "jdbc:postgresql://127.0.0.1:" + port + "/postgres?user=" + USER + "&password=" + password;
        }
    },

    MARIADB("mariadbd", "apt install mariadb-server-core mariadb-client-core") {
        @Override
        List<String> setUp(Path program, Path directory) {
            Path base = program.resolveSibling("..").normalize();
            return List.of(
                    base.resolve("bin/mariadb-install-db").toString(),
                    "--no-defaults",
                    "--basedir=" + base,
                    "--datadir=" + directory.resolve(DATA),
                    "--skip-test-db",
                    "--skip-name-resolve",
                    "--force");
        }

        @Override
        List<String> serve(Path program, Path directory, int port) {
            return serveLikeMySql(program, directory, port);
        }

        @Override
        String url(int port, String password) {
            return "jdbc:mariadb://127.0.0.1:" + port + "/" + USER + "?user=" + USER + "&password=" + password;
        }
    },

    MYSQL("mysqld", "conda-forge has it as mysql-server") {
        @Override
        List<String> setUp(Path program, Path directory) {
            return List.of(
                    program.toString(),
                    "--no-defaults",
                    "--initialize",
                    "--innodb-flush-log-at-trx-commit=0",
                    "--datadir=" + directory.resolve(DATA));
        }

        @Override
        List<String> serve(Path program, Path directory, int port) {
            return serveLikeMySql(program, directory, port, "--mysqlx=OFF", "--performance-schema=OFF");
        }

        @Override
        String url(int port, String password) {
            return "jdbc:mysql://127.0.0.1:" + port + "/" + USER + "?user=" + USER + "&password=" + password
                    + "&sslMode=DISABLED&allowPublicKeyRetrieval=true";
        }
    };

    static final String USER = "duetime";
    static final String PASSWORD_FILE = "password";
    static final String INIT_FILE = "init.sql";
    private static final String DATA = "data";

    private final String programName;
    private final String howToInstall;

    DatabaseKind(String programName, String howToInstall) {
        this.programName = programName;
        this.howToInstall = howToInstall;
    }

    abstract List<String> setUp(Path program, Path directory);

    abstract List<String> serve(Path program, Path directory, int port);

    abstract String url(int port, String password);

    public boolean isInstalled() {
        return program().isPresent();
    }

    /** Says what is missing, and how to get it. */
    public String advice() {
        return "there is no " + programName + ". Install it (" + howToInstall + "), or name its file in " + variable();
    }

    /** Looks where the variable points, or else on the PATH and in the folders where Debian keeps its servers. */
    Optional<Path> program() {
        String chosen = System.getenv().getOrDefault(variable(), "");
        if (!chosen.isBlank()) {
            return Optional.of(realPath(Path.of(chosen)));
        }
        File[] versions = Objects.requireNonNullElse(new File("/usr/lib/postgresql").listFiles(), new File[0]);
        return Stream.of(
                        Stream.of(System.getenv().getOrDefault("PATH", "").split(File.pathSeparator, -1)),
                        Stream.of(versions).sorted(Comparator.reverseOrder()).map(version -> version + "/bin"),
                        Stream.of("/usr/sbin"))
                .flatMap(folders -> folders)
                .map(folder -> Path.of(folder, programName))
                .filter(Files::isExecutable)
                .map(DatabaseKind::realPath)
                // MariaDB also goes by MySQL's name.
                .filter(file -> file.endsWith(programName))
                .findFirst();
    }

    private String variable() {
        return "DUETIME_" + name() + "_SERVER";
    }

    private static List<String> serveLikeMySql(Path program, Path directory, int port, String... more) {
        Stream<String> usual = Stream.of(
                program.toString(),
                "--no-defaults",
                "--user=" + System.getProperty("user.name"),
                "--datadir=" + directory.resolve(DATA),
                "--socket=" + directory.resolve("socket"),
                "--init-file=" + directory.resolve(INIT_FILE),
                "--bind-address=127.0.0.1",
                "--port=" + port,
                "--skip-name-resolve",
                "--skip-log-bin");
        return Stream.concat(usual, Stream.of(more)).toList();
    }

    private static Path realPath(Path file) {
        try {
            return file.toRealPath();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
