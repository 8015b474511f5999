"""Weights for the classic board, as written by `python -m tools.morris.tune`."""

# ruff: noqa: E501

# Thousandths of a piece. features.pxd explains the rows and columns.
LINEAR = """
                           place_early place_mid place_late slide_slide slide_brink slide_fly brink_slide brink_brink brink_fly fly_slide fly_brink fly_fly
tempo                            -1016     -1606       -129        -780        1281      -442        -365         157       150       299      -100   -3086
our_material                      1174      1148       1086         912         992       967         899         931       804      1000      1000    1000
our_material:1                    -642      -633       -886           0           0         0           0           0         0         0         0       0
our_material:2                     -20         9        -76        -248        -372      -704        -355        -266      -662         0         0       0
our_in_hand                        170       268        175           0           0         0           0           0         0         0         0       0
our_in_hand:1                       -8        22        -69           0           0         0           0           0         0         0         0       0
our_in_hand:2                      335       358        376           0           0         0           0           0         0         0         0       0
our_crossing_pieces                 -9        42         72         -25          23       -39          -6          -5       -18         4        15     -36
our_crossing_pieces:1              156       246        243          60         -12        26           2         -23         6        12       -39      50
our_crossing_pieces:2               -2       -22         -7          63          11        32          21          15        14         4        -6    -141
our_mobility                       130       153        117          59          14         8          23           5         9        -4        16      45
our_mobility:1                     -94      -124       -718           0           0         0           0           0         0        25        82       0
our_mobility:2                     -75        45        -65         306         184      -169         223         153        -6        39       -49     430
our_mobile_pieces                   13        27        104         146          46         1          61          33        -4        35        -5    -164
our_mobile_pieces:1                -94      -124       -718           0           0         0           0           0         0        25        82       0
our_mobile_pieces:2                -30       141        307         690         404       -71         549         -73       -37       -49       -19     681
our_mill_pieces                    -98       -74        -85          41          28        -8          14          18       -48       -12        46     267
our_mill_pieces:1                 -195      -156       -125        -173        -105       118        -173        -169       -22       -62        23     400
our_mill_pieces:2                 -137      -109        -87        -118         -72        82        -118        -115       -15       -50        19     298
our_safe_mill_openings             188       166        217          -6         -54         7         -68         -44        -6        28       -90    -182
our_safe_mill_openings:1           -86       -27         31         951         434         0         613         468       -17       171       248     284
our_safe_mill_openings:2            56        31        103         130         -19        -3          10         -18        22       -77      -187     467
our_open_twos                       58        91         60          33          36        28          30          47       -38       -31       -82    1262
our_open_twos:1                    128       122        189         -35        -112        33        -105         -74       -15        70       146    1162
our_open_twos:2                    -42        -9        -40         -88        -110         1         -87         -62       -85      -131      -182    1162
our_blocked_twos                  -220      -262       -122         -66         -38        72         -90         -49       -27       -17       -43     -70
our_blocked_twos:1                 -51       -21          3          48          11        26           7          50        38        27        27     133
our_blocked_twos:2                -147       -67        -21          11          15       -41         -38          16       -99       -17       -43     -70
our_pinned_blockers                -34       -27        -21          19          24       227         -15          16       102        -6        -3     143
our_pinned_blockers:1               16        22         42          42           9       131           2          31       153        -6        -3     143
our_pinned_blockers:2              -16        -4          0         -17          -6      -302         -41          -9      -209        -6        -3     143
our_mill_threats                   -17        16          3         224         -27      1845         -90        -120      1473      -131      -182    1162
our_mill_threats:1                -134      -140        -48         342        -158      1573        -125        -148      1203      -230      -154     862
our_mill_threats:2                 483       516        503         665         350      2345         350         321      1973       369       318    1662
our_undefended_twos                 20        48         89           4           2       -33          -5         -30       -26       -13       -23    1174
our_undefended_twos:1              131       174        287         259          62        -7         110          81       -32       100        65    1174
our_undefended_twos:2               20        48         89          28         -23        38           9         -11        28       -13       -23    1174
our_running_mills                  147       119        245         176         141       449          17         125       -40         0         0       0
our_running_mills:1                647       619        745         547         437       949         387         496       460       500       500     500
our_running_mills:2                147       119        245         176         141       449          17         125       -40         0         0       0
our_potential_threats               73         8        -94         160         126       -86          73          80       -61         8        -1     115
our_potential_threats:1            210       145        110         -21           4       107          49         -18        87         8        -1     115
our_potential_threats:2             73         8        -94          48          -5        87         -16         -10        59         8        -1     115
our_potential_twos                 -37       -29        -25         -13         -31         1         -19         -15       -46       -19       -40    -172
our_potential_twos:1                96        56         36          45          -8       -12          84          17        -9        17       -10    1057
our_potential_twos:2                75        44         28          32          -6       -11          60          12        -9        12        -7     866
our_forks                           47        -6        -44           5          12        25         -18         -11       -35        -4       -34      48
our_forks:1                        -45        15         25          26         -45       -15           1          -8         5         8        -3      27
our_forks:2                         41        16        115         115          25         1          43           6         7        18       -24     216
their_material                   -1169     -1166      -1099        -940        -910     -1000       -1010        -946     -1000      -921      -798   -1000
their_material:1                   -81       -65       -215           0           0         0           0           0         0         0         0       0
their_material:2                   535       562        656         341         424         0         406         323         0       673       617       0
their_in_hand                     -121      -223       -111           0           0         0           0           0         0         0         0       0
their_in_hand:1                    180       205        196           0           0         0           0           0         0         0         0       0
their_in_hand:2                   -282      -265       -393           0           0         0           0           0         0         0         0       0
their_crossing_pieces              -96      -118       -132         -61         -33       -12         -47         -25       -26        17        -5      95
their_crossing_pieces:1           -110      -243       -302         -27          -9       -18           9          18        32       -29         1     -36
their_crossing_pieces:2             -2        51         16         -67         -12        -1          -3          16        17         0         1      56
their_mobility                    -108      -152       -109         -23          -8        13           1           1       -14        -8        -2       8
their_mobility:1                   -59        24       -121           0           0       -17           0           0       -56         0         0      99
their_mobility:2                   197       258        572          67        -795        -1          43         -68        43       218        30     237
their_mobile_pieces                -18       -20       -116        -136         -60       -34         -50         -14         4         3        -2     351
their_mobile_pieces:1              -59        24       -121           0           0       -17           0           0       -56         0         0      99
their_mobile_pieces:2               81       144         98        -837        -574         8        -507        -155         4         5         6    -362
their_mill_pieces                  104       117         75          13          20        -8           5           0       -59        47        64    -108
their_mill_pieces:1                217       133        177         142         126        33          28          90       -43      -136        -2    -132
their_mill_pieces:2                150        92        123          97          86        27          19          62       -35       -94        -1     -98
their_safe_mill_openings          -164      -181       -245         -64           6       -32          25          22        56        11         0    -173
their_safe_mill_openings:1         114        49         39        -201        -129       -32         -69         -62      -141        37        22     476
their_safe_mill_openings:2          16       -14        -86        -273        -151       159         -72        -101       231        -1       -14     233
their_open_twos                   -102      -121       -188          -6         -18        19         -37         -43        81        14        56    -788
their_open_twos:1                  150       143        177          74         133       -89         129         115      -140        59        32     632
their_open_twos:2                   42         0        -78          86          80       119         122          61       181       -48        54    -688
their_blocked_twos                 266       329        204         108         122        24          70          75        50      -136       -30     162
their_blocked_twos:1               173        31          8           0          -6       -61         -18         -61       -34       -23        12     162
their_blocked_twos:2               126        66         -1           7          46        24          -6         -15        50       140       120     162
their_pinned_blockers               17        46         18           5          37        11          -3          -1         0      -304      -167      16
their_pinned_blockers:1            -68       -64        -82         -16          16        11           1         -23         0        28       -47      16
their_pinned_blockers:2             -4        10         -4          -7          29        11          -9         -11         0       251       152      16
their_mill_threats                  37        17        -27        -133          31       119          22          75       181      -622      -350    -688
their_mill_threats:1               247       240        146         -22         183       211         187         234       160      1570      1153     932
their_mill_threats:2              -413      -456       -508        -544        -389      -381        -326        -345      -319     -1120      -849   -1188
their_undefended_twos             -165      -215       -212         -52          20        39          -8          29        29        23        45    -466
their_undefended_twos:1            544       580        607        -433        -181      -115         -96        -149       -77        84        15     350
their_undefended_twos:2           -126      -192       -185         -92          -4        39          15           9        29       -91       -27    -466
their_running_mills                -81       -63        -53          32         124         0        -120           4         0      -189       132       0
their_running_mills:1             -581      -563       -553        -320        -243      -500        -410        -366      -500      -380      -141    -500
their_running_mills:2              -81       -63        -53          32         124         0        -120           4         0      -189       132       0
their_potential_threats            -36        -5        -25         -79         -76        -7         -81         -40       -10       115        39    -244
their_potential_threats:1           21        -9         28          45          14        -7         -15          19       -10      -203       -78    -244
their_potential_threats:2          -25        13        -14         -11         -28        -7         -17          10       -10        19       -25    -244
their_potential_twos                31        32         27         -15           7         6          24           9        42        11        46     248
their_potential_twos:1             -37      -134        -76         -30        -140        -5          11         -11         5       -16         1    -803
their_potential_twos:2             -30      -110        -62         -21        -101        -3           8          -8         4       -15         1    -584
their_forks                         22        93         98          49          38       -32           0          28        27         7        42     469
their_forks:1                      -14       -40        -35         -41          24        54          49          17         1         1        -2    -597
their_forks:2                      -37       -79       -132        -107         -53       -23         -34         -30        29       -14       -17     469
"""

# evaluate.pxd explains the hidden layer.
HIDDEN = """
 n0 n1 n2 n3 n4 n5 n6 n7 n8 n9 n10 n11 n12 n13 n14 n15 n16 n17 n18 n19 n20 n21 n22 n23 n24 n25 n26 n27 n28 n29 n30 n31
"""
