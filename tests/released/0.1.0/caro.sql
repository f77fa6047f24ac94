BEGIN TRANSACTION;
CREATE TABLE alarm (
    person TEXT PRIMARY KEY REFERENCES person (id),
    zone TEXT,
    due_at DOUBLE PRECISION,
    last_day INTEGER NOT NULL
);
INSERT INTO "alarm" VALUES('vbjm5pmnm67gcswm','Asia/Vientiane',1798246800.0,0);
CREATE TABLE attempt (
    person TEXT NOT NULL REFERENCES person (id),
    number INTEGER NOT NULL,
    puzzle TEXT NOT NULL,
    solved BOOLEAN NOT NULL,
    rating INTEGER NOT NULL,
    at DOUBLE PRECISION NOT NULL,
    PRIMARY KEY (person, number),
    UNIQUE (person, puzzle)
);
INSERT INTO "attempt" VALUES('apf6bpxffcw682hf',1,'pivazyk3sb',0,1461,1.7981790198946142196e+09);
CREATE TABLE caller (
    room TEXT NOT NULL REFERENCES room (id),
    person TEXT NOT NULL REFERENCES person (id),
    PRIMARY KEY (room, person)
);
INSERT INTO "caller" VALUES('0bgs6aaxkfsa4030','a940243hrz3cc2ac');
CREATE TABLE event (
    room TEXT NOT NULL REFERENCES room (id),
    seq INTEGER NOT NULL,
    at DOUBLE PRECISION NOT NULL,
    body TEXT NOT NULL,
    PRIMARY KEY (room, seq)
);
INSERT INTO "event" VALUES('98xa22qcqej4dsmf',1,1.79817901443244457246e+09,'{"type":"update","seq":1,"at":1798179014.4324446,"changes":{"status":"playing","seats":[{"user":{"id":"apf6bpxffcw682hf","name":"ນ້ອຍ Đẹp 🐉"},"rating":1500,"provisional":true,"side":"x","away_since":1798179014.390408,"score":0.0,"rating_change":null,"vacation_until":null},{"user":{"id":"a940243hrz3cc2ac","name":"Rival"},"rating":1500,"provisional":true,"side":"o","away_since":1798179014.4324446,"score":0.0,"rating_change":null,"vacation_until":null}],"game":"mefz2atk7zz2qbdb"}}');
INSERT INTO "event" VALUES('98xa22qcqej4dsmf',2,1.79817901454824447633e+09,'{"type":"move","seq":2,"at":1798179014.5482445,"ply":0,"point":"h8","changes":{"seats":[{"user":{"id":"apf6bpxffcw682hf","name":"ນ້ອຍ Đẹp 🐉"},"rating":1500,"provisional":true,"side":"x","away_since":1798179014.5482445,"score":0.0,"rating_change":null,"vacation_until":null},{"user":{"id":"a940243hrz3cc2ac","name":"Rival"},"rating":1500,"provisional":true,"side":"o","away_since":1798179014.4324446,"score":0.0,"rating_change":null,"vacation_until":null}]}}');
INSERT INTO "event" VALUES('98xa22qcqej4dsmf',3,1.79817901459326481817e+09,'{"type":"move","seq":3,"at":1798179014.5932648,"ply":1,"point":"a1","changes":{"seats":[{"user":{"id":"apf6bpxffcw682hf","name":"ນ້ອຍ Đẹp 🐉"},"rating":1500,"provisional":true,"side":"x","away_since":1798179014.5482445,"score":0.0,"rating_change":null,"vacation_until":null},{"user":{"id":"a940243hrz3cc2ac","name":"Rival"},"rating":1500,"provisional":true,"side":"o","away_since":1798179014.5932648,"score":0.0,"rating_change":null,"vacation_until":null}]}}');
INSERT INTO "event" VALUES('98xa22qcqej4dsmf',4,1.79817901463751459115e+09,'{"type":"move","seq":4,"at":1798179014.6375146,"ply":2,"point":"h9","changes":{"seats":[{"user":{"id":"apf6bpxffcw682hf","name":"ນ້ອຍ Đẹp 🐉"},"rating":1500,"provisional":true,"side":"x","away_since":1798179014.6375146,"score":0.0,"rating_change":null,"vacation_until":null},{"user":{"id":"a940243hrz3cc2ac","name":"Rival"},"rating":1500,"provisional":true,"side":"o","away_since":1798179014.5932648,"score":0.0,"rating_change":null,"vacation_until":null}]}}');
INSERT INTO "event" VALUES('98xa22qcqej4dsmf',5,1.79817901467107486724e+09,'{"type":"move","seq":5,"at":1798179014.6710749,"ply":3,"point":"a2","changes":{"seats":[{"user":{"id":"apf6bpxffcw682hf","name":"ນ້ອຍ Đẹp 🐉"},"rating":1500,"provisional":true,"side":"x","away_since":1798179014.6375146,"score":0.0,"rating_change":null,"vacation_until":null},{"user":{"id":"a940243hrz3cc2ac","name":"Rival"},"rating":1500,"provisional":true,"side":"o","away_since":1798179014.6710749,"score":0.0,"rating_change":null,"vacation_until":null}]}}');
INSERT INTO "event" VALUES('98xa22qcqej4dsmf',6,1.79817901470776677136e+09,'{"type":"move","seq":6,"at":1798179014.7077668,"ply":4,"point":"h10","changes":{"seats":[{"user":{"id":"apf6bpxffcw682hf","name":"ນ້ອຍ Đẹp 🐉"},"rating":1500,"provisional":true,"side":"x","away_since":1798179014.7077668,"score":0.0,"rating_change":null,"vacation_until":null},{"user":{"id":"a940243hrz3cc2ac","name":"Rival"},"rating":1500,"provisional":true,"side":"o","away_since":1798179014.6710749,"score":0.0,"rating_change":null,"vacation_until":null}]}}');
INSERT INTO "event" VALUES('98xa22qcqej4dsmf',7,1.79817901475388526913e+09,'{"type":"move","seq":7,"at":1798179014.7538853,"ply":5,"point":"a3","changes":{"seats":[{"user":{"id":"apf6bpxffcw682hf","name":"ນ້ອຍ Đẹp 🐉"},"rating":1500,"provisional":true,"side":"x","away_since":1798179014.7077668,"score":0.0,"rating_change":null,"vacation_until":null},{"user":{"id":"a940243hrz3cc2ac","name":"Rival"},"rating":1500,"provisional":true,"side":"o","away_since":1798179014.7538853,"score":0.0,"rating_change":null,"vacation_until":null}]}}');
INSERT INTO "event" VALUES('98xa22qcqej4dsmf',8,1.79817901478306770325e+09,'{"type":"move","seq":8,"at":1798179014.7830677,"ply":6,"point":"h11","changes":{"seats":[{"user":{"id":"apf6bpxffcw682hf","name":"ນ້ອຍ Đẹp 🐉"},"rating":1500,"provisional":true,"side":"x","away_since":1798179014.7830677,"score":0.0,"rating_change":null,"vacation_until":null},{"user":{"id":"a940243hrz3cc2ac","name":"Rival"},"rating":1500,"provisional":true,"side":"o","away_since":1798179014.7538853,"score":0.0,"rating_change":null,"vacation_until":null}]}}');
INSERT INTO "event" VALUES('98xa22qcqej4dsmf',9,1.79817901481932497023e+09,'{"type":"move","seq":9,"at":1798179014.819325,"ply":7,"point":"a4","changes":{"seats":[{"user":{"id":"apf6bpxffcw682hf","name":"ນ້ອຍ Đẹp 🐉"},"rating":1500,"provisional":true,"side":"x","away_since":1798179014.7830677,"score":0.0,"rating_change":null,"vacation_until":null},{"user":{"id":"a940243hrz3cc2ac","name":"Rival"},"rating":1500,"provisional":true,"side":"o","away_since":1798179014.819325,"score":0.0,"rating_change":null,"vacation_until":null}]}}');
INSERT INTO "event" VALUES('98xa22qcqej4dsmf',10,1.79817901487246775628e+09,'{"type":"move","seq":10,"at":1798179014.8724678,"ply":8,"point":"h12","changes":{"status":"finished","seats":[{"user":{"id":"apf6bpxffcw682hf","name":"ນ້ອຍ Đẹp 🐉"},"rating":1500,"provisional":true,"side":"x","away_since":1798179014.8724678,"score":1.0,"rating_change":20,"vacation_until":null},{"user":{"id":"a940243hrz3cc2ac","name":"Rival"},"rating":1500,"provisional":true,"side":"o","away_since":1798179014.819325,"score":0.0,"rating_change":-20,"vacation_until":null}],"result":"x","reason":"line"}}');
INSERT INTO "event" VALUES('0bgs6aaxkfsa4030',1,1.7981790149882497787e+09,'{"type":"update","seq":1,"at":1798179014.9882498,"changes":{"status":"playing","seats":[{"user":{"id":"apf6bpxffcw682hf","name":"ນ້ອຍ Đẹp 🐉"},"rating":1520,"provisional":true,"side":"x","away_since":1798179014.9504886,"score":0.0,"rating_change":null,"vacation_until":null},{"user":{"id":"vbjm5pmnm67gcswm","name":"Guest"},"rating":null,"provisional":false,"side":"o","away_since":1798179014.9882498,"score":0.0,"rating_change":null,"vacation_until":null}],"game":"8bn1tbp20p6f96eq","clocks":{"x":3600.0,"o":3600.0,"running":"x","since":1798179014.9882498,"paused_until":null}}}');
INSERT INTO "event" VALUES('0bgs6aaxkfsa4030',2,1.79817901510578632357e+09,'{"type":"move","seq":2,"at":1798179015.1057863,"ply":0,"point":"h8","changes":{"seats":[{"user":{"id":"apf6bpxffcw682hf","name":"ນ້ອຍ Đẹp 🐉"},"rating":1520,"provisional":true,"side":"x","away_since":1798179015.1057863,"score":0.0,"rating_change":null,"vacation_until":null},{"user":{"id":"vbjm5pmnm67gcswm","name":"Guest"},"rating":null,"provisional":false,"side":"o","away_since":1798179014.9882498,"score":0.0,"rating_change":null,"vacation_until":null}],"clocks":{"x":3599.8824634552,"o":3600.0,"running":"o","since":1798179015.1057863,"paused_until":null}}}');
INSERT INTO "event" VALUES('0bgs6aaxkfsa4030',3,1.79817901514970469476e+09,'{"type":"move","seq":3,"at":1798179015.1497047,"ply":1,"point":"h9","changes":{"seats":[{"user":{"id":"apf6bpxffcw682hf","name":"ນ້ອຍ Đẹp 🐉"},"rating":1520,"provisional":true,"side":"x","away_since":1798179015.1057863,"score":0.0,"rating_change":null,"vacation_until":null},{"user":{"id":"vbjm5pmnm67gcswm","name":"Guest"},"rating":null,"provisional":false,"side":"o","away_since":1798179015.1497047,"score":0.0,"rating_change":null,"vacation_until":null}],"clocks":{"x":3599.8824634552,"o":3599.9560816287994,"running":"x","since":1798179015.1497047,"paused_until":null}}}');
INSERT INTO "event" VALUES('dkq7m2j7mhhm735k',1,1.79817901519864892963e+09,'{"type":"update","seq":1,"at":1798179015.198649,"changes":{"status":"playing","seats":[{"user":{"id":"apf6bpxffcw682hf","name":"ນ້ອຍ Đẹp 🐉"},"rating":1500,"provisional":true,"side":"x","away_since":1798179015.1750817,"score":0.0,"rating_change":null,"vacation_until":null},{"user":{"id":"a940243hrz3cc2ac","name":"Rival"},"rating":1500,"provisional":true,"side":"o","away_since":1798179015.198649,"score":0.0,"rating_change":null,"vacation_until":null}],"game":"m6g85b1sa0dtqf26","clocks":{"x":1209600.0,"o":1209600.0,"running":"x","since":1798179015.198649,"paused_until":null}}}');
INSERT INTO "event" VALUES('dkq7m2j7mhhm735k',2,1.79817901525125908857e+09,'{"type":"move","seq":2,"at":1798179015.251259,"ply":0,"point":"h8","changes":{"seats":[{"user":{"id":"apf6bpxffcw682hf","name":"ນ້ອຍ Đẹp 🐉"},"rating":1500,"provisional":true,"side":"x","away_since":1798179015.251259,"score":0.0,"rating_change":null,"vacation_until":null},{"user":{"id":"a940243hrz3cc2ac","name":"Rival"},"rating":1500,"provisional":true,"side":"o","away_since":1798179015.198649,"score":0.0,"rating_change":null,"vacation_until":null}],"clocks":{"x":1209600.0,"o":1209600.0,"running":"o","since":1798179015.251259,"paused_until":null}}}');
INSERT INTO "event" VALUES('pf73f7qmyz7977gp',1,1.79817901530242967608e+09,'{"type":"update","seq":1,"at":1798179015.3024297,"changes":{"status":"playing","seats":[{"user":{"id":"apf6bpxffcw682hf","name":"ນ້ອຍ Đẹp 🐉"},"rating":1500,"provisional":true,"side":"x","away_since":1798179015.277343,"score":0.0,"rating_change":null,"vacation_until":null},{"user":{"id":"a940243hrz3cc2ac","name":"Rival"},"rating":1500,"provisional":true,"side":"o","away_since":1798179015.3024297,"score":0.0,"rating_change":null,"vacation_until":null}],"game":"sq6489bzv04f2jbt","clocks":{"x":1209600.0,"o":1209600.0,"running":"x","since":1798179015.3024297,"paused_until":null}}}');
INSERT INTO "event" VALUES('pf73f7qmyz7977gp',2,1.79817901537873148917e+09,'{"type":"move","seq":2,"at":1798179015.3787315,"ply":0,"point":"j10","changes":{"seats":[{"user":{"id":"apf6bpxffcw682hf","name":"ນ້ອຍ Đẹp 🐉"},"rating":1500,"provisional":true,"side":"x","away_since":1798179015.3787315,"score":0.0,"rating_change":null,"vacation_until":null},{"user":{"id":"a940243hrz3cc2ac","name":"Rival"},"rating":1500,"provisional":true,"side":"o","away_since":1798179015.3024297,"score":0.0,"rating_change":null,"vacation_until":null}],"clocks":{"x":1209600.0,"o":1209600.0,"running":"o","since":1798179015.3787315,"paused_until":null}}}');
INSERT INTO "event" VALUES('pf73f7qmyz7977gp',3,1.79817901542117261886e+09,'{"type":"move","seq":3,"at":1798179015.4211726,"ply":1,"point":"k11","changes":{"seats":[{"user":{"id":"apf6bpxffcw682hf","name":"ນ້ອຍ Đẹp 🐉"},"rating":1500,"provisional":true,"side":"x","away_since":1798179015.3787315,"score":0.0,"rating_change":null,"vacation_until":null},{"user":{"id":"a940243hrz3cc2ac","name":"Rival"},"rating":1500,"provisional":true,"side":"o","away_since":1798179015.4211726,"score":0.0,"rating_change":null,"vacation_until":null}],"clocks":{"x":1209600.0,"o":1209600.0,"running":"x","since":1798179015.4211726,"paused_until":null}}}');
INSERT INTO "event" VALUES('h7fvzw9ks69ceh9x',1,1.79817901549838423725e+09,'{"type":"update","seq":1,"at":1798179015.4983842,"changes":{"status":"playing","seats":[{"user":{"id":"apf6bpxffcw682hf","name":"ນ້ອຍ Đẹp 🐉"},"rating":1500,"provisional":true,"side":"x","away_since":1798179015.465924,"score":0.0,"rating_change":null,"vacation_until":null},{"user":{"id":"vbjm5pmnm67gcswm","name":"Guest"},"rating":null,"provisional":false,"side":"o","away_since":1798179015.4983842,"score":0.0,"rating_change":null,"vacation_until":null}],"game":"6a1t8nzxwgt23apa","clocks":{"x":1209600.0,"o":1209600.0,"running":"x","since":1798179015.4983842,"paused_until":null}}}');
INSERT INTO "event" VALUES('h7fvzw9ks69ceh9x',2,1.79817901557347631456e+09,'{"type":"move","seq":2,"at":1798179015.5734763,"ply":0,"point":"e5","changes":{"seats":[{"user":{"id":"apf6bpxffcw682hf","name":"ນ້ອຍ Đẹp 🐉"},"rating":1500,"provisional":true,"side":"x","away_since":1798179015.5734763,"score":0.0,"rating_change":null,"vacation_until":null},{"user":{"id":"vbjm5pmnm67gcswm","name":"Guest"},"rating":null,"provisional":false,"side":"o","away_since":1798179015.4983842,"score":0.0,"rating_change":null,"vacation_until":null}],"clocks":{"x":1209600.0,"o":1209600.0,"running":"o","since":1798179015.5734763,"paused_until":null}}}');
INSERT INTO "event" VALUES('h7fvzw9ks69ceh9x',3,1.79817901560717892644e+09,'{"type":"move","seq":3,"at":1798179015.607179,"ply":1,"point":"e6","changes":{"seats":[{"user":{"id":"apf6bpxffcw682hf","name":"ນ້ອຍ Đẹp 🐉"},"rating":1500,"provisional":true,"side":"x","away_since":1798179015.5734763,"score":0.0,"rating_change":null,"vacation_until":null},{"user":{"id":"vbjm5pmnm67gcswm","name":"Guest"},"rating":null,"provisional":false,"side":"o","away_since":1798179015.607179,"score":0.0,"rating_change":null,"vacation_until":null}],"clocks":{"x":1209600.0,"o":1209600.0,"running":"x","since":1798179015.607179,"paused_until":null}}}');
INSERT INTO "event" VALUES('0bgs6aaxkfsa4030',4,1.7981790156736404896e+09,'{"type":"update","seq":4,"at":1798179015.6736405,"changes":{"offers":[{"action":"draw","by":"o"}]}}');
INSERT INTO "event" VALUES('h7fvzw9ks69ceh9x',4,1798179015.69883,'{"type":"update","seq":4,"at":1798179015.69883,"changes":{"seats":[{"user":{"id":"apf6bpxffcw682hf","name":"ນ້ອຍ Đẹp 🐉"},"rating":1500,"provisional":true,"side":"x","away_since":1798179015.5734763,"score":0.0,"rating_change":null,"vacation_until":null},{"user":{"id":"vbjm5pmnm67gcswm","name":"Guest"},"rating":null,"provisional":false,"side":"o","away_since":1798179015.607179,"score":0.0,"rating_change":null,"vacation_until":1800771015.69883}]}}');
INSERT INTO "event" VALUES('0bgs6aaxkfsa4030',5,1.79817902050285577776e+09,'{"type":"update","seq":5,"at":1798179020.5028558,"changes":{"seats":[{"user":{"id":"apf6bpxffcw682hf","name":"ນ້ອຍ Đẹp 🐉"},"rating":1520,"provisional":true,"side":"x","away_since":null,"score":0.0,"rating_change":null,"vacation_until":null},{"user":{"id":"vbjm5pmnm67gcswm","name":"Guest"},"rating":null,"provisional":false,"side":"o","away_since":1798179015.1497047,"score":0.0,"rating_change":null,"vacation_until":null}]}}');
INSERT INTO "event" VALUES('0bgs6aaxkfsa4030',6,1.79817902055747294424e+09,'{"type":"update","seq":6,"at":1798179020.557473,"changes":{"spectators":[{"id":"a940243hrz3cc2ac","name":"Rival"}],"watching":1}}');
INSERT INTO "event" VALUES('0bgs6aaxkfsa4030',7,1.79817902058682799332e+09,'{"type":"chat","seq":7,"at":1798179020.586828,"id":"4nt6shk09g9z54s4","author":{"id":"apf6bpxffcw682hf","name":"ນ້ອຍ Đẹp 🐉"},"by_player":true,"readers":"players","text":"ສະບາຍດີ, a tab\t, a line\n, a '' and a \\N","phrase":null}');
INSERT INTO "event" VALUES('0bgs6aaxkfsa4030',8,1.79817902060737442974e+09,'{"type":"chat","seq":8,"at":1798179020.6073744,"id":"ecqjn1p50ssn2ms0","author":{"id":"a940243hrz3cc2ac","name":"Rival"},"by_player":false,"readers":"everyone","text":"from the stands","phrase":null}');
INSERT INTO "event" VALUES('0bgs6aaxkfsa4030',9,1.7981790206242923737e+09,'{"type":"update","seq":9,"at":1798179020.6242924,"changes":{}}');
INSERT INTO "event" VALUES('0bgs6aaxkfsa4030',10,1.79817902064303898807e+09,'{"type":"update","seq":10,"at":1798179020.643039,"changes":{}}');
INSERT INTO "event" VALUES('0bgs6aaxkfsa4030',11,1.7981790206938896179e+09,'{"type":"update","seq":11,"at":1798179020.6938896,"changes":{"seats":[{"user":{"id":"apf6bpxffcw682hf","name":"ນ້ອຍ Đẹp 🐉"},"rating":1520,"provisional":true,"side":"x","away_since":null,"score":0.0,"rating_change":null,"vacation_until":null},{"user":{"id":"vbjm5pmnm67gcswm","name":"Guest"},"rating":null,"provisional":false,"side":"o","away_since":null,"score":0.0,"rating_change":null,"vacation_until":null}]}}');
INSERT INTO "event" VALUES('0bgs6aaxkfsa4030',12,1.79817902073650884623e+09,'{"type":"chat","seq":12,"at":1798179020.7365088,"id":"xk8e2p1ey0y8kvhx","author":{"id":"vbjm5pmnm67gcswm","name":"Guest"},"by_player":true,"readers":"players","text":"from a guest","phrase":null}');
CREATE TABLE game (
    id TEXT PRIMARY KEY,
    size INTEGER NOT NULL,
    rated BOOLEAN NOT NULL,
    clock TEXT NOT NULL,
    moves TEXT NOT NULL,
    result TEXT NOT NULL,
    reason TEXT NOT NULL,
    ended_at DOUBLE PRECISION NOT NULL,
    fingerprint TEXT
);
INSERT INTO "game" VALUES('mefz2atk7zz2qbdb',15,1,'null','h8 a1 h9 a2 h10 a3 h11 a4 h12','x','line',1.79817901487246775628e+09,'3d587dc7c3e422bb3ad50df8ef88b150840565078ff93a430f698029643f834e');
INSERT INTO "game" VALUES('p816w9d019w6gr4d',15,0,'null','h8 a1 h9 a2 h10 a3 h11 a4 h12','x','line',1798179016.41333,NULL);
CREATE TABLE handover (
    code_hash TEXT PRIMARY KEY,
    sign_in TEXT NOT NULL UNIQUE REFERENCES sign_in (token_hash) ON DELETE CASCADE,
    expires_at DOUBLE PRECISION NOT NULL
);
INSERT INTO "handover" VALUES('aa53e232855d9f13894c5fb55337a4bbd74c25fe0696fab67e4d1a93c2ce77b6','07e4ba90db1524c0df1eb253e94cb1d21602e1e59072a5529ddfad4da42b66ed',1.79817932088563227658e+09);
CREATE TABLE ignoring (
    person TEXT NOT NULL REFERENCES person (id),
    other TEXT NOT NULL REFERENCES person (id),
    distance TEXT NOT NULL,
    PRIMARY KEY (person, other)
);
INSERT INTO "ignoring" VALUES('a940243hrz3cc2ac','nbzjk7719dv8pkpt','block');
INSERT INTO "ignoring" VALUES('vbjm5pmnm67gcswm','nbzjk7719dv8pkpt','mute');
CREATE TABLE message (
    room TEXT NOT NULL REFERENCES room (id),
    seq INTEGER NOT NULL,
    at DOUBLE PRECISION NOT NULL,
    author TEXT NOT NULL REFERENCES person (id),
    id TEXT NOT NULL,
    by_player BOOLEAN NOT NULL,
    readers TEXT NOT NULL,
    text TEXT,
    phrase TEXT,
    PRIMARY KEY (room, seq),
    UNIQUE (author, room, id)
);
INSERT INTO "message" VALUES('0bgs6aaxkfsa4030',7,1.79817902058682799332e+09,'apf6bpxffcw682hf','4nt6shk09g9z54s4',1,'players','ສະບາຍດີ, a tab	, a line
, a '' and a \N',NULL);
INSERT INTO "message" VALUES('0bgs6aaxkfsa4030',8,1.79817902060737442974e+09,'a940243hrz3cc2ac','ecqjn1p50ssn2ms0',0,'everyone','from the stands',NULL);
INSERT INTO "message" VALUES('0bgs6aaxkfsa4030',12,1.79817902073650884623e+09,'vbjm5pmnm67gcswm','xk8e2p1ey0y8kvhx',1,'players','from a guest',NULL);
CREATE TABLE "migration" ("id" INTEGER PRIMARY KEY NOT NULL, "name" VARCHAR(200) NOT NULL DEFAULT '', "app_name" VARCHAR(200) NOT NULL DEFAULT '', "ran_on" TIMESTAMP NOT NULL DEFAULT current_timestamp);
INSERT INTO "migration" VALUES(1,'0001','caro','2026-12-25 06:10:06.915081');
INSERT INTO "migration" VALUES(2,'0002','caro','2026-12-25 06:10:06.917342');
INSERT INTO "migration" VALUES(3,'0003','caro','2026-12-25 06:10:06.939551');
INSERT INTO "migration" VALUES(4,'0004','caro','2026-12-25 06:10:06.951390');
INSERT INTO "migration" VALUES(5,'0005','caro','2026-12-25 06:10:06.961624');
INSERT INTO "migration" VALUES(6,'0006','caro','2026-12-25 06:10:06.962383');
CREATE TABLE node (
    id TEXT PRIMARY KEY,
    since DOUBLE PRECISION NOT NULL
);
INSERT INTO "node" VALUES('sfwfwavqzs64cga4',1.7981790070105304718e+09);
CREATE TABLE notice (
    id TEXT PRIMARY KEY,
    person TEXT NOT NULL REFERENCES person (id),
    room TEXT REFERENCES room (id),
    kind TEXT NOT NULL,
    other TEXT REFERENCES person (id),
    at DOUBLE PRECISION NOT NULL,
    read BOOLEAN NOT NULL,
    UNIQUE (person, room)
);
INSERT INTO "notice" VALUES('8xt5b0w74e579frb','apf6bpxffcw682hf','98xa22qcqej4dsmf','game_over','a940243hrz3cc2ac',1.79817901487246775628e+09,0);
INSERT INTO "notice" VALUES('akb98wbda6fjqf8k','a940243hrz3cc2ac','98xa22qcqej4dsmf','game_over','apf6bpxffcw682hf',1.79817901487246775628e+09,0);
INSERT INTO "notice" VALUES('w3gregjvjsmwyd0e','a940243hrz3cc2ac','dkq7m2j7mhhm735k','your_move','apf6bpxffcw682hf',1.79817901525125908857e+09,0);
INSERT INTO "notice" VALUES('vv81ecyydtm5ch35','apf6bpxffcw682hf','pf73f7qmyz7977gp','your_move','a940243hrz3cc2ac',1.79817901542117261886e+09,0);
INSERT INTO "notice" VALUES('haf0bh9s6p8m3248','apf6bpxffcw682hf','h7fvzw9ks69ceh9x','your_move','vbjm5pmnm67gcswm',1.79817901560717892644e+09,0);
INSERT INTO "notice" VALUES('0h9vrk4bg7593b8b','apf6bpxffcw682hf','d4cgrn8d6z1zwmnv','game_over','5e0x02azwwwnsvbe',1798179016.41333,0);
INSERT INTO "notice" VALUES('zw1z9fe23zbc24cv','vbjm5pmnm67gcswm','7kxsc05bj2bc86cz','challenge','a940243hrz3cc2ac',1.79817902016464471813e+09,0);
CREATE TABLE part (
    game TEXT NOT NULL REFERENCES game (id),
    side TEXT NOT NULL,
    person TEXT NOT NULL REFERENCES person (id),
    pace TEXT NOT NULL,
    rating INTEGER,
    rating_change INTEGER,
    ended_at DOUBLE PRECISION NOT NULL,
    PRIMARY KEY (game, side)
);
INSERT INTO "part" VALUES('mefz2atk7zz2qbdb','x','apf6bpxffcw682hf','live',1500,20,1.79817901487246775628e+09);
INSERT INTO "part" VALUES('mefz2atk7zz2qbdb','o','a940243hrz3cc2ac','live',1500,-20,1.79817901487246775628e+09);
INSERT INTO "part" VALUES('p816w9d019w6gr4d','x','apf6bpxffcw682hf','live',1520,NULL,1798179016.41333);
INSERT INTO "part" VALUES('p816w9d019w6gr4d','o','5e0x02azwwwnsvbe','live',1500,NULL,1798179016.41333);
CREATE TABLE person (
    id TEXT PRIMARY KEY,
    name TEXT,
    name_key TEXT UNIQUE,
    password_hash TEXT,
    recovery_hash TEXT,
    moderator BOOLEAN NOT NULL,
    banned BOOLEAN NOT NULL,
    joined_at DOUBLE PRECISION NOT NULL
, seen_at DOUBLE PRECISION NOT NULL DEFAULT 0);
INSERT INTO "person" VALUES('apf6bpxffcw682hf','ນ້ອຍ Đẹp 🐉','ນ້ອຍ đẹp 🐉','$argon2id$v=19$m=19456,t=2,p=1$zQ5z7IZiKK5YXCyv2Rbe9Q$J6LWTA5JAOKwBmGPy0ICX5BUVh5HtLGKJApFnaVCopI','aef68acf2260fc84621e4b594543eeaf60108e769cebf837bf26c182eb1dd3f6',1,0,1.79817900844565486907e+09,1.79817900844565486907e+09);
INSERT INTO "person" VALUES('a940243hrz3cc2ac','Rival','rival','$argon2id$v=19$m=19456,t=2,p=1$gy4WQZG8PJ139GRJj5Vk0A$0JAP5hTNUm2k3Gi55759CPXGz0/+PDD7vzX2ri9UVbk','7638a4f798e6693d974050edc004cb2a541d47138bc0bc8fc02811ecc59ff146',0,0,1.79817900868977308278e+09,1.79817900868977308278e+09);
INSERT INTO "person" VALUES('vbjm5pmnm67gcswm','Guest','guest',NULL,NULL,0,0,1.79817900872810268399e+09,1.79817900872810268399e+09);
INSERT INTO "person" VALUES('nbzjk7719dv8pkpt','Banned','banned',NULL,NULL,0,1,1.79817901575022673606e+09,1.79817901575022673606e+09);
INSERT INTO "person" VALUES('5e0x02azwwwnsvbe',NULL,NULL,NULL,NULL,0,0,1.79817901595330929755e+09,1.79817901595330929755e+09);
CREATE TABLE plan (
    room TEXT PRIMARY KEY REFERENCES room (id),
    person TEXT NOT NULL REFERENCES person (id),
    body TEXT NOT NULL
);
INSERT INTO "plan" VALUES('dkq7m2j7mhhm735k','apf6bpxffcw682hf','{"ply":1,"lines":[["a1","h9"]],"game":"m6g85b1sa0dtqf26"}');
CREATE TABLE preference (
    person TEXT PRIMARY KEY REFERENCES person (id),
    body TEXT NOT NULL
);
INSERT INTO "preference" VALUES('vbjm5pmnm67gcswm','{"your_move":true,"challenge":true,"joined":true,"time_low":true,"game_over":true,"daily_puzzle":true,"zone":"Asia/Vientiane","quiet":null,"language":"vi"}');
CREATE TABLE pulse (
    id INTEGER PRIMARY KEY,
    at DOUBLE PRECISION NOT NULL
);
INSERT INTO "pulse" VALUES(1,1.79817902147408366199e+09);
CREATE TABLE push (
    id TEXT PRIMARY KEY,
    notice TEXT NOT NULL REFERENCES notice (id) ON DELETE CASCADE,
    subscription TEXT NOT NULL REFERENCES subscription (id) ON DELETE CASCADE,
    due_at DOUBLE PRECISION NOT NULL,
    expires_at DOUBLE PRECISION NOT NULL,
    attempts INTEGER NOT NULL
);
INSERT INTO "push" VALUES('s4vvme0qwj9t76bq','zw1z9fe23zbc24cv','qyrk7p7kpp8wbv7d',1.79818262043941020961e+09,1.79938862016464471817e+09,1);
CREATE TABLE puzzle (
    id TEXT PRIMARY KEY,
    author TEXT NOT NULL REFERENCES person (id),
    title TEXT NOT NULL,
    at DOUBLE PRECISION NOT NULL,
    body TEXT NOT NULL,
    rating INTEGER NOT NULL,
    themes TEXT NOT NULL,
    score INTEGER NOT NULL,
    solves INTEGER NOT NULL
);
INSERT INTO "puzzle" VALUES('egu7hqnvcx','apf6bpxffcw682hf','By ນ້ອຍ Đẹp 🐉',1.798179019295191288e+09,'{"id":"egu7hqnvcx","size":15,"x":["b3","c3","d3","e3"],"o":["a3","a9"],"to_move":"x","length":1,"wins":["f3"],"themes":["five"],"rating":1040}',1040,' five ',1,1);
INSERT INTO "puzzle" VALUES('j2xgpefnrj','vbjm5pmnm67gcswm','By Guest',1.79817901969757390021e+09,'{"id":"j2xgpefnrj","size":15,"x":["b3","c3","d3","e3"],"o":["a3","b9"],"to_move":"x","length":1,"wins":["f3"],"themes":["five"],"rating":1040}',1040,' five ',1,1);
CREATE TABLE quest_progress (
    person TEXT PRIMARY KEY REFERENCES person (id),
    seq INTEGER NOT NULL,
    body TEXT NOT NULL
);
INSERT INTO "quest_progress" VALUES('apf6bpxffcw682hf',1,'{"achievements":{"begun":[7],"on-the-server":20},"days":{"2026-12-25":{"a-daily-quest":[1,2]}}}');
INSERT INTO "quest_progress" VALUES('vbjm5pmnm67gcswm',1,'{"achievements":{"begun":[7],"on-the-server":20},"days":{"2026-12-25":{"a-daily-quest":[1,2]}}}');
CREATE TABLE rating (
    person TEXT NOT NULL REFERENCES person (id),
    pace TEXT NOT NULL,
    points INTEGER NOT NULL,
    games INTEGER NOT NULL,
    PRIMARY KEY (person, pace)
);
INSERT INTO "rating" VALUES('apf6bpxffcw682hf','live',1520,1);
INSERT INTO "rating" VALUES('a940243hrz3cc2ac','live',1480,1);
CREATE TABLE report (
    id TEXT PRIMARY KEY,
    at DOUBLE PRECISION NOT NULL,
    reporter TEXT NOT NULL REFERENCES person (id),
    accused TEXT NOT NULL REFERENCES person (id),
    offence TEXT NOT NULL,
    note TEXT NOT NULL,
    chat TEXT NOT NULL
, puzzle TEXT, title TEXT);
INSERT INTO "report" VALUES('dkv7e83kpv2ys92r',1.79817902076370787615e+09,'apf6bpxffcw682hf','vbjm5pmnm67gcswm','spam','a note','[{"type":"chat","seq":12,"at":1798179020.7365088,"id":"xk8e2p1ey0y8kvhx","author":{"id":"vbjm5pmnm67gcswm","name":"Guest"},"by_player":true,"readers":"players","text":"from a guest","phrase":null}]',NULL,NULL);
CREATE TABLE response (
    puzzle TEXT NOT NULL REFERENCES puzzle (id) ON DELETE CASCADE,
    person TEXT NOT NULL REFERENCES person (id),
    vote INTEGER NOT NULL,
    solved BOOLEAN NOT NULL,
    PRIMARY KEY (puzzle, person)
);
INSERT INTO "response" VALUES('egu7hqnvcx','vbjm5pmnm67gcswm',1,1);
INSERT INTO "response" VALUES('j2xgpefnrj','apf6bpxffcw682hf',1,1);
CREATE TABLE room (
    id TEXT PRIMARY KEY,
    seq INTEGER NOT NULL,
    code TEXT NOT NULL UNIQUE,
    status TEXT NOT NULL,
    host TEXT NOT NULL REFERENCES person (id),
    opponent TEXT REFERENCES person (id),
    listed BOOLEAN NOT NULL,
    deadline DOUBLE PRECISION,
    changed_at DOUBLE PRECISION NOT NULL,
    record TEXT NOT NULL
, to_move TEXT);
INSERT INTO "room" VALUES('98xa22qcqej4dsmf',10,'SVR1TQFNT','finished','apf6bpxffcw682hf','a940243hrz3cc2ac',0,NULL,1.79817901487246775628e+09,'{"room":{"id":"98xa22qcqej4dsmf","seq":10,"size":15,"settings":{"size":15,"side":"random","rated":true,"clock":null,"listed":false,"spectators":true,"shared_chat":false},"status":"finished","seats":[{"user":{"id":"apf6bpxffcw682hf","name":"ນ້ອຍ Đẹp 🐉"},"rating":1500,"provisional":true,"side":"x","away_since":1798179014.8724678,"score":1.0,"rating_change":20,"vacation_until":null},{"user":{"id":"a940243hrz3cc2ac","name":"Rival"},"rating":1500,"provisional":true,"side":"o","away_since":1798179014.819325,"score":0.0,"rating_change":-20,"vacation_until":null}],"invited":null,"spectators":[],"watching":0,"game":"mefz2atk7zz2qbdb","moves":["h8","a1","h9","a2","h10","a3","h11","a4","h12"],"clocks":null,"offers":[],"result":"x","reason":"line"},"code":"SVR1TQFNT","opened_at":1798179014.390408,"removed":[],"lag":{},"reminded":false,"roster":{},"recount_at":null}',NULL);
INSERT INTO "room" VALUES('0bgs6aaxkfsa4030',12,'S0A7RWN56','playing','apf6bpxffcw682hf','vbjm5pmnm67gcswm',1,1.7981826160321681499e+09,1.79817902073650884623e+09,'{"room":{"id":"0bgs6aaxkfsa4030","seq":12,"size":15,"settings":{"size":15,"side":"x","rated":false,"clock":{"seconds":3600},"listed":true,"spectators":true,"shared_chat":false},"status":"playing","seats":[{"user":{"id":"apf6bpxffcw682hf","name":"ນ້ອຍ Đẹp 🐉"},"rating":1520,"provisional":true,"side":"x","away_since":null,"score":0.0,"rating_change":null,"vacation_until":null},{"user":{"id":"vbjm5pmnm67gcswm","name":"Guest"},"rating":null,"provisional":false,"side":"o","away_since":null,"score":0.0,"rating_change":null,"vacation_until":null}],"invited":null,"spectators":[{"id":"a940243hrz3cc2ac","name":"Rival"}],"watching":1,"game":"8bn1tbp20p6f96eq","moves":["h8","h9"],"clocks":{"x":3599.8824634552,"o":3599.9560816287994,"running":"x","since":1798179015.1497047,"paused_until":null},"offers":[{"action":"draw","by":"o"}],"result":null,"reason":null},"code":"S0A7RWN56","opened_at":1798179014.9504886,"removed":[],"lag":{"x":0.0,"o":0.0},"reminded":false,"roster":{"admitted":[{"id":"a940243hrz3cc2ac","name":"Rival"}]},"recount_at":null}','apf6bpxffcw682hf');
INSERT INTO "room" VALUES('dkq7m2j7mhhm735k',2,'NFJX1ZHTG','playing','apf6bpxffcw682hf','a940243hrz3cc2ac',0,1.79914669525125908849e+09,1.79817901525125908857e+09,'{"room":{"id":"dkq7m2j7mhhm735k","seq":2,"size":15,"settings":{"size":15,"side":"x","rated":false,"clock":{"days":14},"listed":false,"spectators":true,"shared_chat":false},"status":"playing","seats":[{"user":{"id":"apf6bpxffcw682hf","name":"ນ້ອຍ Đẹp 🐉"},"rating":1500,"provisional":true,"side":"x","away_since":1798179015.251259,"score":0.0,"rating_change":null,"vacation_until":null},{"user":{"id":"a940243hrz3cc2ac","name":"Rival"},"rating":1500,"provisional":true,"side":"o","away_since":1798179015.198649,"score":0.0,"rating_change":null,"vacation_until":null}],"invited":null,"spectators":[],"watching":0,"game":"m6g85b1sa0dtqf26","moves":["h8"],"clocks":{"x":1209600.0,"o":1209600.0,"running":"o","since":1798179015.251259,"paused_until":null},"offers":[],"result":null,"reason":null},"code":"NFJX1ZHTG","opened_at":1798179015.1750817,"removed":[],"lag":{"x":0.0},"reminded":false,"roster":{},"recount_at":null}','a940243hrz3cc2ac');
INSERT INTO "room" VALUES('pf73f7qmyz7977gp',3,'GN9PD303T','playing','apf6bpxffcw682hf','a940243hrz3cc2ac',0,1.79914669542117261879e+09,1.79817901542117261886e+09,'{"room":{"id":"pf73f7qmyz7977gp","seq":3,"size":20,"settings":{"size":20,"side":"x","rated":false,"clock":{"days":14},"listed":false,"spectators":true,"shared_chat":false},"status":"playing","seats":[{"user":{"id":"apf6bpxffcw682hf","name":"ນ້ອຍ Đẹp 🐉"},"rating":1500,"provisional":true,"side":"x","away_since":1798179015.3787315,"score":0.0,"rating_change":null,"vacation_until":null},{"user":{"id":"a940243hrz3cc2ac","name":"Rival"},"rating":1500,"provisional":true,"side":"o","away_since":1798179015.4211726,"score":0.0,"rating_change":null,"vacation_until":null}],"invited":null,"spectators":[],"watching":0,"game":"sq6489bzv04f2jbt","moves":["j10","k11"],"clocks":{"x":1209600.0,"o":1209600.0,"running":"x","since":1798179015.4211726,"paused_until":null},"offers":[],"result":null,"reason":null},"code":"GN9PD303T","opened_at":1798179015.277343,"removed":[],"lag":{"x":0.0,"o":0.0},"reminded":false,"roster":{},"recount_at":null}','apf6bpxffcw682hf');
INSERT INTO "room" VALUES('h7fvzw9ks69ceh9x',4,'8ZYJKTGVS','playing','apf6bpxffcw682hf','vbjm5pmnm67gcswm',0,1.7991466956071789265e+09,1798179015.69883,'{"room":{"id":"h7fvzw9ks69ceh9x","seq":4,"size":10,"settings":{"size":10,"side":"x","rated":false,"clock":{"days":14},"listed":false,"spectators":true,"shared_chat":false},"status":"playing","seats":[{"user":{"id":"apf6bpxffcw682hf","name":"ນ້ອຍ Đẹp 🐉"},"rating":1500,"provisional":true,"side":"x","away_since":1798179015.5734763,"score":0.0,"rating_change":null,"vacation_until":null},{"user":{"id":"vbjm5pmnm67gcswm","name":"Guest"},"rating":null,"provisional":false,"side":"o","away_since":1798179015.607179,"score":0.0,"rating_change":null,"vacation_until":1800771015.69883}],"invited":null,"spectators":[],"watching":0,"game":"6a1t8nzxwgt23apa","moves":["e5","e6"],"clocks":{"x":1209600.0,"o":1209600.0,"running":"x","since":1798179015.607179,"paused_until":null},"offers":[],"result":null,"reason":null},"code":"8ZYJKTGVS","opened_at":1798179015.465924,"removed":[],"lag":{"x":0.0,"o":0.0},"reminded":false,"roster":{},"recount_at":null}','apf6bpxffcw682hf');
INSERT INTO "room" VALUES('myqz9y7cptt64fx9',0,'EBKJHGVK8','waiting','apf6bpxffcw682hf',NULL,1,1.79938861572529029851e+09,1.79817901572529029847e+09,'{"room":{"id":"myqz9y7cptt64fx9","seq":0,"size":15,"settings":{"size":15,"side":"random","rated":false,"clock":{"days":14},"listed":true,"spectators":true,"shared_chat":false},"status":"waiting","seats":[{"user":{"id":"apf6bpxffcw682hf","name":"ນ້ອຍ Đẹp 🐉"},"rating":1500,"provisional":true,"side":null,"away_since":1798179015.7252903,"score":0.0,"rating_change":null,"vacation_until":null}],"invited":null,"spectators":[],"watching":0,"game":null,"moves":[],"clocks":null,"offers":[],"result":null,"reason":null},"code":"EBKJHGVK8","opened_at":1798179015.7252903,"removed":[],"lag":{},"reminded":false,"roster":{},"recount_at":null}',NULL);
INSERT INTO "room" VALUES('d4cgrn8d6z1zwmnv',11,'GSSXYFZMJ','finished','apf6bpxffcw682hf','5e0x02azwwwnsvbe',0,NULL,1.79817901667207503315e+09,'{"room":{"id":"d4cgrn8d6z1zwmnv","seq":11,"size":15,"settings":{"size":15,"side":"x","rated":false,"clock":null,"listed":false,"spectators":true,"shared_chat":false},"status":"finished","seats":[{"user":{"id":"apf6bpxffcw682hf","name":"ນ້ອຍ Đẹp 🐉"},"rating":1520,"provisional":true,"side":"x","away_since":1798179016.41333,"score":1.0,"rating_change":null,"vacation_until":null},{"user":{"id":"5e0x02azwwwnsvbe","name":null},"rating":1500,"provisional":true,"side":"o","away_since":1798179016.3781111,"score":0.0,"rating_change":null,"vacation_until":null}],"invited":null,"spectators":[],"watching":0,"game":"p816w9d019w6gr4d","moves":["h8","a1","h9","a2","h10","a3","h11","a4","h12"],"clocks":null,"offers":[],"result":"x","reason":"line"},"code":"GSSXYFZMJ","opened_at":1798179015.9912388,"removed":[],"lag":{},"reminded":false,"roster":{},"recount_at":null}',NULL);
INSERT INTO "room" VALUES('7kxsc05bj2bc86cz',0,'5WETEMQ2F','waiting','a940243hrz3cc2ac','vbjm5pmnm67gcswm',0,1.79938862016464471817e+09,1.79817902016464471813e+09,'{"room":{"id":"7kxsc05bj2bc86cz","seq":0,"size":15,"settings":{"size":15,"side":"random","rated":false,"clock":{"days":3},"listed":false,"spectators":true,"shared_chat":false},"status":"waiting","seats":[{"user":{"id":"a940243hrz3cc2ac","name":"Rival"},"rating":1500,"provisional":true,"side":null,"away_since":1798179020.1646447,"score":0.0,"rating_change":null,"vacation_until":null}],"invited":{"id":"vbjm5pmnm67gcswm","name":"Guest"},"spectators":[],"watching":0,"game":null,"moves":[],"clocks":null,"offers":[],"result":null,"reason":null},"code":"5WETEMQ2F","opened_at":1798179020.1646447,"removed":[],"lag":{},"reminded":false,"roster":{},"recount_at":null}',NULL);
CREATE TABLE seek (
    person TEXT PRIMARY KEY REFERENCES person (id),
    socket TEXT NOT NULL,
    terms TEXT NOT NULL,
    rating INTEGER NOT NULL,
    since DOUBLE PRECISION NOT NULL
, node TEXT NOT NULL DEFAULT '');
INSERT INTO "seek" VALUES('a940243hrz3cc2ac','hawv2v49pp8jzrfy','{"type":"seek","size":10,"rated":false,"clock":null}',1480,1.79817902083806538575e+09,'sfwfwavqzs64cga4');
CREATE TABLE sign_in (
    token_hash TEXT PRIMARY KEY,
    person TEXT NOT NULL REFERENCES person (id),
    at DOUBLE PRECISION NOT NULL
);
INSERT INTO "sign_in" VALUES('07e4ba90db1524c0df1eb253e94cb1d21602e1e59072a5529ddfad4da42b66ed','apf6bpxffcw682hf',1.79817900844565486907e+09);
INSERT INTO "sign_in" VALUES('7119e15594989b940cab4dc09887738ccbe86039540e96dc3ba684919d1b04d9','a940243hrz3cc2ac',1.79817900868977308278e+09);
INSERT INTO "sign_in" VALUES('4817827179c6f8890eea03ace44d0de7190818f5cd64172feac4ff0c82adc534','vbjm5pmnm67gcswm',1.79817900872810268399e+09);
INSERT INTO "sign_in" VALUES('01f66d44afee52b4ffd9ee5c01534e7723426239858b33bdafc8f4ee11d370c9','nbzjk7719dv8pkpt',1.79817901575022673606e+09);
CREATE TABLE subscription (
    id TEXT PRIMARY KEY,
    sign_in TEXT NOT NULL REFERENCES sign_in (token_hash) ON DELETE CASCADE,
    person TEXT NOT NULL REFERENCES person (id),
    endpoint TEXT NOT NULL UNIQUE,
    service TEXT NOT NULL,
    p256dh TEXT NOT NULL,
    auth TEXT NOT NULL,
    language TEXT,
    at DOUBLE PRECISION NOT NULL
);
INSERT INTO "subscription" VALUES('qyrk7p7kpp8wbv7d','4817827179c6f8890eea03ace44d0de7190818f5cd64172feac4ff0c82adc534','vbjm5pmnm67gcswm','http://127.0.0.1:42813/push/VItp6i5ariXxeyRhU_wEz4y_oToDc7aWZhosFnGQcbc','http://127.0.0.1:42813','BANYyDqpHaQGl9eHjcaNvnNFoSr7CWo8EYVRkay-YoSURMj3LQTyyddRGSrwsFDun-hbzBr5PECmwrFLllCmMX4','Ftp5X91mF9o5bbx95hINPg','vi',1.79817902012373924251e+09);
CREATE TABLE vacation (
    person TEXT NOT NULL REFERENCES person (id),
    since DOUBLE PRECISION NOT NULL,
    until DOUBLE PRECISION NOT NULL
);
INSERT INTO "vacation" VALUES('vbjm5pmnm67gcswm',1798179015.69883,1800771015.69883);
CREATE TABLE vapid (
    id INTEGER PRIMARY KEY,
    private_pem TEXT NOT NULL,
    public_pem TEXT NOT NULL,
    server_key TEXT NOT NULL
);
INSERT INTO "vapid" VALUES(1,'-----BEGIN PRIVATE KEY-----
MIGHAgEAMBMGByqGSM49AgEGCCqGSM49AwEHBG0wawIBAQQgAyxE7gmW5NvjM0+B
3WQZc7uvlnFIv1wayBBUACH6+gShRANCAARXn+dJCSalyp90Qkj4OWl/iX/9Yy/S
0JP93zgMdi5ttOA2wFuJK1VmX3Mc0wSnzITFyi2GFQ6og+sRPf3DzHq9
-----END PRIVATE KEY-----
','-----BEGIN PUBLIC KEY-----
MFkwEwYHKoZIzj0CAQYIKoZIzj0DAQcDQgAEV5/nSQkmpcqfdEJI+Dlpf4l//WMv
0tCT/d84DHYubbTgNsBbiStVZl9zHNMEp8yExcothhUOqIPrET39w8x6vQ==
-----END PUBLIC KEY-----
','BFef50kJJqXKn3RCSPg5aX-Jf_1jL9LQk_3fOAx2Lm204DbAW4krVWZfcxzTBKfMhMXKLYYVDqiD6xE9_cPMer0');
CREATE TABLE visit (
    socket TEXT PRIMARY KEY,
    room TEXT NOT NULL REFERENCES room (id),
    person TEXT REFERENCES person (id),
    since DOUBLE PRECISION NOT NULL
, looking BOOLEAN NOT NULL DEFAULT TRUE, node TEXT NOT NULL DEFAULT '');
INSERT INTO "visit" VALUES('6fm0v2acct1r2g45','0bgs6aaxkfsa4030','apf6bpxffcw682hf',1.79817902050285577776e+09,1,'sfwfwavqzs64cga4');
INSERT INTO "visit" VALUES('p746s69t0tnb9754','0bgs6aaxkfsa4030','a940243hrz3cc2ac',1.79817902055747294424e+09,1,'sfwfwavqzs64cga4');
INSERT INTO "visit" VALUES('2hrqqa0ztr1wak7n','0bgs6aaxkfsa4030','vbjm5pmnm67gcswm',1.7981790206938896179e+09,1,'sfwfwavqzs64cga4');
CREATE INDEX person_banned ON person (banned);
CREATE INDEX sign_in_person ON sign_in (person);
CREATE INDEX room_host ON room (host, status);
CREATE INDEX room_opponent ON room (opponent, status);
CREATE INDEX room_status ON room (status, listed, changed_at);
CREATE INDEX room_deadline ON room (deadline);
CREATE INDEX event_at ON event (at);
CREATE INDEX visit_room ON visit (room, since);
CREATE INDEX game_fingerprint ON game (fingerprint);
CREATE INDEX part_person ON part (person, ended_at, game);
CREATE INDEX rating_points ON rating (pace, points, games);
CREATE INDEX ignoring_other ON ignoring (other);
CREATE INDEX caller_person ON caller (person);
CREATE INDEX visit_person ON visit (person, room);
CREATE INDEX plan_person ON plan (person);
CREATE INDEX vacation_person ON vacation (person, since);
CREATE INDEX notice_at ON notice (at);
CREATE INDEX subscription_sign_in ON subscription (sign_in);
CREATE INDEX subscription_person ON subscription (person, at);
CREATE INDEX push_notice ON push (notice);
CREATE INDEX push_subscription ON push (subscription);
CREATE INDEX push_due ON push (due_at)
;
CREATE INDEX person_guest_seen ON person (seen_at)
    WHERE password_hash IS NULL AND name IS NOT NULL;
CREATE INDEX notice_room ON notice (room);
CREATE INDEX notice_other ON notice (other);
CREATE INDEX report_reporter ON report (reporter);
CREATE INDEX report_accused ON report (accused)
;
CREATE INDEX puzzle_author ON puzzle (author);
CREATE INDEX puzzle_at ON puzzle (at);
CREATE INDEX puzzle_score ON puzzle (score, solves, at);
CREATE INDEX puzzle_rating ON puzzle (rating, at);
CREATE INDEX response_person ON response (person);
CREATE INDEX alarm_due ON alarm (due_at);
COMMIT;
